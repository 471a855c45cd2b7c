//! Answers `[type, bytes]` with what prost's getters give, by name, as `Debug` text.

use interop::{serve, to_bytes};
use prost::Message;
use serde_json::json;

include!(env!("LIBRARY"));

fn main() {
    serve(&|request| {
        macro_rules! call {
            ($type:ty: $($one:ident)*; $($list:ident)*) => {{
                let message = <$type>::decode(&to_bytes(&request[1])[..]).unwrap();
                json!({
                    $(stringify!($one): format!("{:?}", message.$one()),)*
                    $(stringify!($list): format!("{:?}", Vec::from_iter(message.$list())),)*
                })
            }};
        }
        match request[0].as_str() {
            "kinds::proto3::AllKinds" => call!(kinds::proto3::AllKinds:
                one_enum maybe_enum maybe_sint64 maybe_bool; list_enum),
            "kinds::proto2::AllKinds" => call!(kinds::proto2::AllKinds:
                one_enum one_uint32 open preset_uint64 preset_bool preset_size; packed_size),
            "kinds::proto2::Required" => call!(kinds::proto2::Required:
                one_enum one_size preset_size preset_open;),
            other => panic!("no type {other}"),
        }
    });
}
