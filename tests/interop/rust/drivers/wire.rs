//! Answers `[type, bytes, more bytes]` with what prost makes of them.
//!
//! With no bytes, it answers with the type's names.

use interop::{serve, to_bytes, to_text};
use serde_json::{Value, json};

include!(env!("LIBRARY"));

fn answer<M: prost::Name + Default + std::fmt::Debug>(inputs: &[String]) -> Value {
    let Some(first) = inputs.first() else {
        return json!([M::full_name(), M::NAME, M::PACKAGE, M::type_url()]);
    };
    let mut message = match M::decode(&to_bytes(first)[..]) {
        Ok(message) => message,
        Err(error) => return json!({"debug": error.to_string()}),
    };
    let debug = format!("{message:?}");
    let Some(second) = inputs.get(1) else {
        return json!({"debug": debug});
    };
    let pretty = format!("{message:#?}");
    let bytes = to_text(&message.encode_to_vec());
    message.merge(&to_bytes(second)[..]).unwrap();
    let merged = format!("{message:?}");
    json!({"debug": debug, "pretty": pretty, "bytes": bytes, "merged": merged})
}

fn main() {
    serve(&|request| {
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
