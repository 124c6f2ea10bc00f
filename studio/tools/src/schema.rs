//! JSON schemas from argument types, cut down to what an agent needs: runtimes cap their total size.

use schemars::JsonSchema;
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

pub fn of<Args: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        (settings.inline_subschemas, settings.meta_schema) = (true, None);
    });
    let mut schema =
        settings.with_transform(RecursiveTransform(trim)).into_generator().into_root_schema_for::<Args>();
    schema.remove("description");
    schema.ensure_object().entry("properties").or_insert(json!({}));
    schema.to_value()
}

fn trim(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|key, value| {
        !["title", "format", "minimum", "default"].contains(&key.as_str()) && value != ""
    });
    // Leaving an argument out is the way to omit it, so `null` is not advertised.
    for key in ["type", "enum", "anyOf"] {
        let Some(Value::Array(options)) = schema.get_mut(key) else { continue };
        options.retain(|option| !option.is_null() && option != "null" && option["type"] != "null");
        match (key, &options[..]) {
            ("type", [only]) => schema["type"] = only.clone(),
            ("anyOf", [Value::Object(only)]) => {
                let only = only.clone();
                schema.remove("anyOf");
                schema.extend(only.into_iter().filter(|(_, value)| value != ""));
            }
            _ => {}
        }
    }
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.replace('\n', " ");
    }
}
