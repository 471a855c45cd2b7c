//! Prints the ports of a depot with error details and of its health, until input ends.

include!(env!("LIBRARY"));

use showcase::depot_server::{Depot, DepotServer};
use showcase::{Shelf, ShelfQuery};
use std::collections::HashMap;
use std::time::Duration;
use tonic::metadata::MetadataMap;
use tonic::transport::{Server, server::TcpIncoming};
use tonic::{Code, Request, Response, Status};
use tonic_health::server::{HealthReporter, health_reporter};
use tonic_types::*;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let (reporter, health) = health_reporter();
    reporter.set_serving::<DepotServer<Failing>>().await;
    let bind = || TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let (one, two) = (bind(), bind());
    let port = |each: &TcpIncoming| each.local_addr().unwrap().port();
    println!("{} {}", port(&one), port(&two));
    let depot = DepotServer::new(Failing { reporter });
    tokio::spawn(Server::builder().serve_with_incoming(depot, one));
    tokio::spawn(Server::builder().serve_with_incoming(health, two));
    let input = tokio::task::spawn_blocking(|| std::io::stdin().lines().count());
    input.await.unwrap();
}

struct Failing {
    reporter: HealthReporter,
}

#[tonic::async_trait]
impl Depot for Failing {
    async fn get_shelf(&self, request: Request<ShelfQuery>) -> Result<Response<Shelf>, Status> {
        let mut reporter = self.reporter.clone();
        match request.into_inner().number {
            0 => return Err(one_of_each()),
            1 => return Err(in_a_list()),
            2 => {
                return Err(Status::with_error_details(
                    Code::Aborted,
                    "",
                    ErrorDetails::new(),
                ));
            }
            3 => return Err(Status::not_found("no details")),
            4 => {
                return Err(Status::with_details(
                    Code::Internal,
                    "damaged",
                    vec![255].into(),
                ));
            }
            5 => reporter.set_not_serving::<DepotServer<Failing>>().await,
            _ => reporter.clear_service_status("showcase.Depot").await,
        }
        Ok(Response::new(Shelf::default()))
    }
}

fn one_of_each() -> Status {
    let mut details = ErrorDetails::with_localized_message("fr", "étagère \"pleine\"");
    details
        .add_help_link("manual", "https://depot.test/manual")
        .set_resource_info("shelf", "7", "clerk", "full")
        .set_request_info("id", "data")
        .add_bad_request_violation("number", "odd")
        .add_bad_request_violation("number", "large")
        .add_precondition_failure_violation("TERMS", "clerk", "unsigned")
        .set_error_info(
            "FULL",
            "depot.test",
            HashMap::from([("k".into(), "v".into())]),
        )
        .add_quota_failure_violation("clerk", "too many")
        .set_debug_info(vec!["outer".into(), "inner".into()], "trace")
        .set_retry_info(Some(Duration::from_millis(1500)));
    Status::with_error_details(Code::InvalidArgument, "one of each", details)
}

fn in_a_list() -> Status {
    let quota = QuotaViolation {
        api_service: "depot.test".into(),
        quota_metric: "shelves".into(),
        quota_id: "daily".into(),
        quota_dimensions: HashMap::from([("region".into(), "north".into())]),
        quota_value: -3,
        futura_quota_value: Some(0),
        ..Default::default()
    };
    let mut field = FieldViolation::new("number", "odd");
    field.reason = "ODD".into();
    field.localized_message = Some(LocalizedMessage::default());
    let mut details: Vec<ErrorDetail> = vec![
        BadRequest::new(vec![field]).into(),
        ErrorDetail::QuotaFailure(QuotaFailure::new(vec![quota])),
        Help::new(vec![]).into(),
        RetryInfo::new(None).into(),
    ];
    for micros in [0, 7, 20_500, 100_000, 60_000_000] {
        details.push(RetryInfo::new(Some(Duration::from_micros(micros))).into());
    }
    let mut trailers = MetadataMap::new();
    trailers.insert("shelf", "7".parse().unwrap());
    Status::with_error_details_vec_and_metadata(Code::Unavailable, "a list", details, trailers)
}
