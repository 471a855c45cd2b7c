//! Calls the ports of `server.rs`, and prints a line for each outcome.

include!(env!("LIBRARY"));

use showcase::depot_client::DepotClient;
use showcase::{Shelf, ShelfQuery};
use std::time::Duration;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::transport::{Channel, Endpoint};
use tonic::{IntoRequest, Request, Status};

type Client = DepotClient<Channel>;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let ports: Vec<String> = std::env::args().skip(1).collect();
    let (narrow, gzip, stopping) = (&ports[0], &ports[1], &ports[2]);
    let client = Client::new(connect(narrow).await);

    report("ok status, get", get(&client, query(200)).await);
    let counted = client.clone().count_parcels(tokio_stream::empty()).await;
    report("ok status, count", counted.map(|_| "tally".into()));
    report("ok status, list", list(&client, 200).await);
    report("ok status, list later", list(&client, 2).await);

    for (name, count) in [("no request", 0), ("two requests", 2)] {
        for method in ["GetShelf", "ListShelves"] {
            report(
                name,
                mismatched(narrow, method, vec![query(1); count]).await,
            );
        }
    }
    for (name, count) in [("no response", 0), ("two responses", 2)] {
        report(
            name,
            mismatched(narrow, "ListShelves", vec![query(count)]).await,
        );
    }

    for _ in 0..10 {
        report("long status", get(&client, query(431)).await);
        let mut request = Request::new(query(1));
        let text = "x".repeat(12_000).parse().unwrap();
        request.metadata_mut().insert("text", text);
        let response = client.clone().get_shelf(request).await;
        let length = response.map(|r| r.metadata().get("text").unwrap().len());
        report("long metadata", length.map(|n| n.to_string()));
    }

    for (name, number) in [("passed on", 307), ("asked anew", 303)] {
        let mut request = Request::new(query(number));
        request.set_timeout(Duration::from_secs(60));
        report(name, get(&client, request).await);
    }

    report("queued", many(&client, 200).await);
    let plain = Client::new(connect(gzip).await);
    report("at once", many(&plain, 2000).await);

    report("gzip not offered", get(&plain, query(1)).await);
    let zipping = plain.send_compressed(Gzip).accept_compressed(Gzip);
    report("gzip offered", get(&zipping, query(1)).await);
    let refused = get(&zipping, query(413)).await.unwrap_err();
    println!("gzip over the limit: {:?}", refused.code());
    let roomy = zipping.max_decoding_message_size(6 << 20);
    report("gzip within the limit", get(&roomy, query(413)).await);

    let client = Client::new(connect(stopping).await);
    report("open at shutdown", get(&client, query(503)).await);
    let refused = get(&client, query(1)).await.is_err();
    println!(
        "after shutdown: {}",
        if refused { "refused" } else { "served" }
    );
}

async fn connect(port: &str) -> Channel {
    let endpoint = Endpoint::from_shared(format!("http://127.0.0.1:{port}"));
    endpoint.unwrap().connect().await.unwrap()
}

fn query(number: i32) -> ShelfQuery {
    ShelfQuery { number }
}

async fn get(client: &Client, request: impl IntoRequest<ShelfQuery>) -> Result<String, Status> {
    let shelf: Shelf = client.clone().get_shelf(request).await?.into_inner();
    Ok(brief(&shelf.labels[0]))
}

async fn list(client: &Client, number: i32) -> Result<String, Status> {
    let mut shelves = client
        .clone()
        .list_shelves(query(number))
        .await?
        .into_inner();
    let mut count = 0;
    while shelves.message().await?.is_some() {
        count += 1;
    }
    Ok(format!("{count} shelves"))
}

/// Calls any method as one that takes a stream and gives one response.
async fn mismatched(port: &str, method: &str, queries: Vec<ShelfQuery>) -> Result<String, Status> {
    let mut client = tonic::client::Grpc::new(connect(port).await);
    client.ready().await.unwrap();
    let path = format!("/showcase.Depot/{method}").parse().unwrap();
    let codec = tonic_prost::ProstCodec::<ShelfQuery, Shelf>::default();
    let request = Request::new(tokio_stream::iter(queries));
    client.client_streaming(request, path, codec).await?;
    Ok("a shelf".into())
}

async fn many(client: &Client, count: usize) -> Result<String, Status> {
    let mut calls = tokio::task::JoinSet::new();
    for _ in 0..count {
        let client = client.clone();
        calls.spawn(async move { get(&client, query(1)).await });
    }
    let answers: Result<Vec<_>, _> = calls.join_all().await.into_iter().collect();
    Ok(format!("{} answers", answers?.len()))
}

fn brief(text: &str) -> String {
    match text.len() {
        0..100 => text.into(),
        length => format!("{length} bytes"),
    }
}

fn report(call: &str, result: Result<String, Status>) {
    let explain = |status: Status| format!("{:?} {}", status.code(), brief(status.message()));
    println!("{call}: {}", result.unwrap_or_else(explain));
}
