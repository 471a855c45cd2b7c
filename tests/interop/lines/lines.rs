//! Prints the answer to each line as JSON. real.py fills in the imports and the lines.

use prost::{Message, Name};
// IMPORTS

include!(env!("LIBRARY"));

fn show(line: fn() -> Result<String, Box<dyn std::error::Error>>) {
    let answer = match std::panic::catch_unwind(line) {
        Ok(Ok(text)) => text,
        Ok(Err(_)) => "Err".into(),
        Err(_) => "panic".into(),
    };
    println!("{}", serde_json::json!(answer));
}

fn main() {
    // LINES
}
