//! Lists the public items of expanded Rust source as `[kind, owner, name, detail]`.
//!
//! The detail is a method's number of arguments or a variant's number.

use serde_json::{Value, json};
use syn::{Expr, FnArg, ImplItem, Item, ItemImpl, Lit, Signature, TraitItem, Type, Visibility};

fn main() {
    let source = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    list("", &syn::parse_file(&source).unwrap().items);
}

fn print(kind: &str, owner: &str, name: &syn::Ident, detail: Value) -> String {
    println!("{}", json!([kind, owner, name.to_string(), detail]));
    format!("{owner}::{name}")
}

fn print_method(owner: &str, signature: &Signature) {
    let inputs = signature.inputs.iter();
    let count = inputs
        .filter(|each| matches!(each, FnArg::Typed(_)))
        .count();
    print("method", owner, &signature.ident, json!(count));
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn list(module: &str, items: &[Item]) {
    for item in items {
        match item {
            Item::Mod(item) if is_public(&item.vis) => {
                let path = print("module", module, &item.ident, Value::Null);
                list(&path, &item.content.as_ref().unwrap().1);
            }
            Item::Struct(item) if is_public(&item.vis) => {
                // Only tonic's clients and servers are generic.
                let is_message = item.generics.params.is_empty();
                let kind = if is_message { "struct" } else { "service" };
                let path = print(kind, module, &item.ident, Value::Null);
                for field in item.fields.iter().filter(|field| is_public(&field.vis)) {
                    print("field", &path, field.ident.as_ref().unwrap(), Value::Null);
                }
            }
            Item::Enum(item) if is_public(&item.vis) => {
                let is_oneof = item.variants.iter().all(|each| !each.fields.is_empty());
                let kind = if is_oneof { "oneof" } else { "enum" };
                let path = print(kind, module, &item.ident, Value::Null);
                for variant in &item.variants {
                    let value = variant.discriminant.as_ref().map(|(_, e)| number(e));
                    print("variant", &path, &variant.ident, json!(value));
                }
            }
            Item::Trait(item) if is_public(&item.vis) => {
                let path = print("trait", module, &item.ident, Value::Null);
                for member in &item.items {
                    if let TraitItem::Fn(method) = member {
                        print_method(&path, &method.sig);
                    }
                }
            }
            Item::Const(item) if is_public(&item.vis) => {
                print("constant", module, &item.ident, Value::Null);
            }
            Item::Impl(item) => list_members(module, item),
            _ => {}
        }
    }
}

fn list_members(module: &str, block: &ItemImpl) {
    let Type::Path(target) = &*block.self_ty else {
        return;
    };
    let owner = format!("{module}::{}", target.path.segments.last().unwrap().ident);
    for member in &block.items {
        match member {
            ImplItem::Fn(method) if block.trait_.is_some() || is_public(&method.vis) => {
                print_method(&owner, &method.sig);
            }
            ImplItem::Const(constant) => {
                print("constant", &owner, &constant.ident, Value::Null);
            }
            _ => {}
        }
    }
}

fn number(expression: &Expr) -> i64 {
    match expression {
        Expr::Unary(negated) => -number(&negated.expr),
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(n), ..
        }) => n.base10_parse().unwrap(),
        _ => panic!("a variant's value is not a number"),
    }
}
