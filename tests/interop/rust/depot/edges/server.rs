//! Prints the ports of servers with unusual settings, and serves until input ends.

include!(env!("LIBRARY"));

use showcase::depot_client::DepotClient;
use showcase::depot_server::{Depot, DepotServer};
use showcase::{Shelf, ShelfQuery, Tally};
use std::time::Duration;
use tokio::sync::Notify;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::codegen::BoxStream;
use tonic::transport::{Server, server::TcpIncoming};
use tonic::{Request, Response, Status, Streaming};

const OK_STATUS: i32 = 200;
const LONG_STATUS: i32 = 431;
const LARGE: i32 = 413;
const PASS_ON: i32 = 307;
const ASK_ANEW: i32 = 303;
const STOP: i32 = 503;

static STOPPING: Notify = Notify::const_new();

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let back = start(Server::builder(), depot(0), std::future::pending());
    let narrow = Server::builder().max_concurrent_streams(4);
    let narrow = start(narrow, depot(back), std::future::pending());
    let gzip = depot(back).send_compressed(Gzip).accept_compressed(Gzip);
    let gzip = start(Server::builder(), gzip, std::future::pending());
    let stopping = start(Server::builder(), depot(back), STOPPING.notified());
    println!("{narrow} {gzip} {stopping}");
    let input = tokio::task::spawn_blocking(|| std::io::stdin().lines().count());
    input.await.unwrap();
}

fn depot(back: u16) -> DepotServer<Edges> {
    DepotServer::new(Edges { back })
}

fn start(
    builder: Server,
    service: DepotServer<Edges>,
    signal: impl Future<Output = ()> + Send + 'static,
) -> u16 {
    let incoming = TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let port = incoming.local_addr().unwrap().port();
    let incoming = incoming.with_nodelay(Some(true));
    tokio::spawn(builder.serve_with_incoming_shutdown(service, incoming, signal));
    port
}

struct Edges {
    back: u16,
}

#[tonic::async_trait]
impl Depot for Edges {
    async fn get_shelf(&self, request: Request<ShelfQuery>) -> Result<Response<Shelf>, Status> {
        let number = request.get_ref().number;
        let label = match number {
            OK_STATUS => return Err(Status::ok("")),
            LONG_STATUS => return Err(Status::aborted("x".repeat(12_000))),
            LARGE => "x".repeat(5 << 20),
            PASS_ON | ASK_ANEW => {
                let url = format!("http://127.0.0.1:{}", self.back);
                let mut back = DepotClient::connect(url).await.unwrap();
                let query = ShelfQuery::default();
                return match number {
                    PASS_ON => back.get_shelf(request.map(|_| query)).await,
                    _ => back.get_shelf(query).await,
                };
            }
            STOP => {
                STOPPING.notify_one();
                tokio::time::sleep(Duration::from_millis(300)).await;
                "finished".into()
            }
            _ => format!(
                "deadline {}",
                request.metadata().contains_key("grpc-timeout")
            ),
        };
        let labels = vec![label];
        let mut response = Response::new(Shelf { number, labels });
        if let Some(text) = request.metadata().get("text") {
            response.metadata_mut().insert("text", text.clone());
        }
        Ok(response)
    }

    async fn list_shelves(
        &self,
        request: Request<ShelfQuery>,
    ) -> Result<Response<BoxStream<Shelf>>, Status> {
        let count = request.into_inner().number;
        if count == OK_STATUS {
            return Err(Status::ok(""));
        }
        let shelves = (0..count).map(|_| Ok(Shelf::default()));
        let items = shelves.chain([Err(Status::ok("")), Ok(Shelf::default())]);
        Ok(Response::new(Box::pin(tokio_stream::iter(items))))
    }

    async fn count_parcels(&self, _: Request<Streaming<Shelf>>) -> Result<Response<Tally>, Status> {
        Err(Status::ok(""))
    }
}
