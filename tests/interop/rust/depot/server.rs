//! Prints the ports of a depot and of one that implements nothing, and serves until input ends.

include!(env!("LIBRARY"));

use showcase::depot_server::{Depot, DepotServer};
use showcase::{Shelf, ShelfQuery, Tally};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::metadata::{MetadataMap, MetadataValue};
use tonic::transport::{Server, server::TcpIncoming};
use tonic::{Code, Request, Response, Status, Streaming};

const MISSING: i32 = 404;
const SILENT: i32 = 408;
const BROKEN: i32 = 500;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    println!("{} {}", start(Shelves), start(Bare));
    let input = tokio::task::spawn_blocking(|| std::io::stdin().lines().count());
    input.await.unwrap();
}

fn start(depot: impl Depot) -> u16 {
    let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let port = incoming.local_addr().unwrap().port();
    tokio::spawn(Server::builder().serve_with_incoming(DepotServer::new(depot), incoming));
    port
}

fn missing() -> Status {
    let mut metadata = MetadataMap::new();
    metadata.append("hint", "try 1".parse().unwrap());
    metadata.append("hint", "try 2".parse().unwrap());
    metadata.insert_bin("map-bin", MetadataValue::from_bytes(b"\x00\xff"));
    Status::with_details_and_metadata(
        Code::NotFound,
        "100% not in the café",
        DETAILS.into(),
        metadata,
    )
}

/// A `google.rpc.Status` with the code alone.
const DETAILS: &[u8] = b"\x08\x05";

/// Fails as the number asks.
async fn shelf(number: i32) -> Result<Shelf, Status> {
    match number {
        MISSING => Err(missing()),
        SILENT => std::future::pending().await,
        BROKEN => panic!("secret"),
        _ => Ok(Shelf {
            number,
            labels: vec![format!("parcel-{number}")],
        }),
    }
}

struct Bare;

impl Depot for Bare {}

struct Shelves;

#[tonic::async_trait]
impl Depot for Shelves {
    async fn get_shelf(&self, request: Request<ShelfQuery>) -> Result<Response<Shelf>, Status> {
        let mut response = Response::new(shelf(request.get_ref().number).await?);
        if let Some(clerk) = request.metadata().get("clerk") {
            response.metadata_mut().insert("served-for", clerk.clone());
        }
        Ok(response)
    }

    async fn list_shelves(
        &self,
        request: Request<ShelfQuery>,
    ) -> Result<Response<BoxStream<Shelf>>, Status> {
        let first = request.into_inner().number;
        shelf(first).await?;
        Ok(Response::new(Box::pin(
            tokio_stream::iter(first..first + 3).then(shelf),
        )))
    }

    async fn count_parcels(
        &self,
        request: Request<Streaming<Shelf>>,
    ) -> Result<Response<Tally>, Status> {
        let mut shelves = request.into_inner();
        let mut tally = Tally::default();
        while let Some(each) = shelves.message().await? {
            shelf(each.number).await?;
            tally.parcels += each.labels.len() as i32;
        }
        Ok(Response::new(tally))
    }

    async fn browse(
        &self,
        request: Request<Streaming<ShelfQuery>>,
    ) -> Result<Response<BoxStream<Shelf>>, Status> {
        let shelves = request
            .into_inner()
            .then(|query| async { shelf(query?.number).await });
        Ok(Response::new(Box::pin(shelves)))
    }
}
