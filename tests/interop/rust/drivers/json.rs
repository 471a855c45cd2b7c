//! Answers `[type, JSON]` with the JSON that google-cloud-rust writes for that value.
//!
//! With no JSON, it answers with the type's name.

use serde_json::{Value, json};

include!(env!("LIBRARY"));

fn answer<M: wkt::message::Message>(inputs: &[String]) -> Value {
    let Some(text) = inputs.first() else {
        return json!(M::typename());
    };
    match serde_json::from_str::<M>(text) {
        Ok(message) => json!(serde_json::to_string(&message).unwrap()),
        Err(error) => json!(json!({"error": error.to_string()}).to_string()),
    }
}

fn main() {
    interop::serve(&|request| {
        macro_rules! types {
            ($($path:ty),*) => {
                match request[0].as_str() {
                    $(stringify!($path) => answer::<$path>(&request[1..]),)*
                    other => panic!("no type {other}"),
                }
            };
        }
        include!(env!("TYPES"))
    });
}
