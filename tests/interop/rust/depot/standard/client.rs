//! Prints the error details of the depot at one port, and its health at another.

include!(env!("LIBRARY"));

use showcase::ShelfQuery;
use showcase::depot_client::DepotClient;
use tonic::transport::{Channel, Endpoint};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};
use tonic_types::StatusExt;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let url = |n| format!("http://127.0.0.1:{}", std::env::args().nth(n).unwrap());
    let endpoints = [Endpoint::from_shared(url(1)).unwrap()];
    let mut depot = DepotClient::new(Channel::balance_list(endpoints.into_iter()));
    for number in 0..5 {
        let status = depot.get_shelf(ShelfQuery { number }).await.unwrap_err();
        let trailer = status.metadata().contains_key("shelf");
        println!("{:?} {} {trailer}", status.code(), status.message());
        println!("{:?}", status.details());
        println!("readable: {}", status.check_error_details().is_ok());
        println!("{:?}", status.get_error_details());
        for detail in status.get_error_details_vec() {
            println!("{detail:#?}");
        }
        if let Some(first) = status.get_details_retry_info() {
            println!("{first:?} {}", first.is_empty());
        }
        let details = status.get_error_details();
        println!(
            "{} {}",
            details.has_help_links(),
            details.has_bad_request_violations()
        );
    }

    let mut health = HealthClient::new(Endpoint::from_shared(url(2)).unwrap().connect_lazy());
    let request = HealthCheckRequest {
        service: "showcase.Depot".into(),
    };
    println!(
        "{:?}",
        health
            .check(HealthCheckRequest::default())
            .await
            .unwrap()
            .get_ref()
    );
    let mut watch = health.watch(request.clone()).await.unwrap().into_inner();
    for number in 5..8 {
        println!("watch: {:?}", watch.message().await.unwrap());
        depot.get_shelf(ShelfQuery { number }).await.unwrap();
    }
    let status = health.check(request).await.unwrap_err();
    println!("check: {:?} {}", status.code(), status.message());
}
