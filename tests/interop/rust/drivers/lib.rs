//! What the drivers share: they read and print one JSON value on each line.

use serde_json::Value;

/// Prints the answer to each request on standard input.
pub fn serve(answer: &dyn Fn(&[String]) -> Value) {
    for line in std::io::stdin().lines() {
        let request: Vec<String> = serde_json::from_str(&line.unwrap()).unwrap();
        println!("{}", answer(&request).to_string());
    }
}

/// Bytes travel as Latin-1 text.
pub fn to_bytes(text: &str) -> Vec<u8> {
    text.chars().map(|each| each as u8).collect()
}

pub fn to_text(bytes: &[u8]) -> String {
    bytes.iter().map(|&each| each as char).collect()
}
