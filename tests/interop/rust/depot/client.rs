//! Calls the two ports of `server.rs`, and prints a line for all that comes back.

include!(env!("LIBRARY"));

use showcase::depot_client::DepotClient;
use showcase::{Shelf, ShelfQuery};
use std::time::Duration;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::Channel;
use tonic::{Code, Request, Status};

type Client = DepotClient<Channel>;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let ports: Vec<String> = std::env::args().skip(1).collect();
    let mut depot = connect(&ports[0]).await;
    let mut bare = connect(&ports[1]).await;
    call_all("ok", &mut depot, 1).await;
    call_all("missing", &mut depot, 404).await;
    call_all("broken", &mut depot, 500).await;
    call_all("unimplemented", &mut bare, 1).await;
    report(
        "missing later, list",
        list("missing later, list", &mut depot, 402).await,
    );
    report("nothing, count", count(&mut depot, &[]).await);
    let late = get(&mut depot, 408, Some(Duration::from_millis(200))).await;
    // Both ends keep the deadline, and tonic's timer says Cancelled where gRPC's do not.
    let code = late.unwrap_err().code();
    let is_expired = matches!(code, Code::Cancelled | Code::DeadlineExceeded);
    println!(
        "deadline, get: {}",
        if is_expired {
            "expired"
        } else {
            code.description()
        }
    );
    report(
        "in time, get",
        get(&mut depot, 1, Some(Duration::from_secs(60))).await,
    );
}

async fn connect(port: &str) -> Client {
    DepotClient::connect(format!("http://127.0.0.1:{port}"))
        .await
        .unwrap()
}

async fn call_all(label: &str, client: &mut Client, number: i32) {
    report(&format!("{label}, get"), get(client, number, None).await);
    let call = format!("{label}, list");
    report(&call, list(&call, client, number).await);
    report(
        &format!("{label}, count"),
        count(client, &[7, number]).await,
    );
    let call = format!("{label}, browse");
    report(&call, browse(&call, client, &[7, number]).await);
}

async fn get(
    client: &mut Client,
    number: i32,
    timeout: Option<Duration>,
) -> Result<String, Status> {
    let mut request = Request::new(ShelfQuery { number });
    request
        .metadata_mut()
        .insert("clerk", "night shift".parse().unwrap());
    if let Some(timeout) = timeout {
        request.set_timeout(timeout);
    }
    let response = client.get_shelf(request).await?;
    let clerk = response
        .metadata()
        .get("served-for")
        .unwrap()
        .to_str()
        .unwrap();
    Ok(format!("{:?} for {clerk}", response.get_ref()))
}

async fn list(call: &str, client: &mut Client, number: i32) -> Result<String, Status> {
    let mut shelves = client
        .list_shelves(ShelfQuery { number })
        .await?
        .into_inner();
    while let Some(shelf) = shelves.message().await? {
        println!("{call}: {shelf:?}");
    }
    Ok("end".into())
}

async fn count(client: &mut Client, numbers: &[i32]) -> Result<String, Status> {
    let shelf = |&number| Shelf {
        number,
        labels: vec!["a".into(), "b".into()],
    };
    let shelves: Vec<Shelf> = numbers.iter().map(shelf).collect();
    let response = client.count_parcels(tokio_stream::iter(shelves)).await?;
    Ok(format!("{:?}", response.into_inner()))
}

/// Each query waits for the answer to the one before, so neither side may hold any back.
async fn browse(call: &str, client: &mut Client, numbers: &[i32]) -> Result<String, Status> {
    let (sender, receiver) = tokio::sync::mpsc::unbounded_channel();
    let mut shelves = client
        .browse(UnboundedReceiverStream::new(receiver))
        .await?
        .into_inner();
    for &number in numbers {
        sender.send(ShelfQuery { number }).unwrap();
        println!("{call}: {:?}", shelves.message().await?.unwrap());
    }
    drop(sender);
    Ok(if shelves.message().await?.is_some() {
        "more"
    } else {
        "end"
    }
    .into())
}

fn report(call: &str, result: Result<String, Status>) {
    println!("{call}: {}", result.unwrap_or_else(explain));
}

fn explain(status: Status) -> String {
    let mut text = format!("{:?} {}", status.code(), status.message());
    for hint in status.metadata().get_all("hint") {
        text += &format!(" [{}]", hint.to_str().unwrap());
    }
    if let Some(map) = status.metadata().get_bin("map-bin") {
        text += &format!(" {:?} {:?}", &map.to_bytes().unwrap()[..], status.details());
    }
    text
}
