//! The providers that viva knows by name.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::squeezed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    /// `None` for a command.
    pub api: Option<Api>,
    pub base_url: Option<&'static str>,
    /// The usual variable for its key, if it needs one.
    pub key_env: Option<&'static str>,
    /// The strictest way of asking for JSON that all its models document.
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// Chat Completions, as OpenAI itself serves it.
    OpenAi,
    /// Chat Completions, as others serve it.
    Compatible,
    Anthropic,
    Gemini,
}

/// How firmly a provider is held to the form of its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// By the prompt alone.
    Text,
    Json,
    Schema,
}

impl Preset {
    pub const ALL: [Self; 11] = [
        Self::local("ollama", "http://localhost:11434/v1"),
        Self::local("llama.cpp", "http://localhost:8080/v1"),
        Self::local("lm-studio", "http://localhost:1234/v1"),
        Self::hosted("anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY")
            .speaking(Api::Anthropic),
        Self::hosted("deepseek", "https://api.deepseek.com", "DEEPSEEK_API_KEY").without_schemas(),
        Self::hosted(
            "gemini",
            "https://generativelanguage.googleapis.com/v1beta",
            "GEMINI_API_KEY",
        )
        .speaking(Api::Gemini),
        Self::hosted("openai", "https://api.openai.com/v1", "OPENAI_API_KEY").speaking(Api::OpenAi),
        Self::hosted("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
        Self::hosted(
            "qwen",
            "https://dashscope-us.aliyuncs.com/compatible-mode/v1",
            "DASHSCOPE_API_KEY",
        )
        .without_schemas(),
        Self { base_url: None, ..Self::local("openai-compatible", "") },
        Self { name: "command", api: None, base_url: None, key_env: None, shape: Shape::Text },
    ];

    const fn local(name: &'static str, base_url: &'static str) -> Self {
        let api = Some(Api::Compatible);
        Self { name, api, base_url: Some(base_url), key_env: None, shape: Shape::Schema }
    }

    const fn hosted(name: &'static str, base_url: &'static str, key_env: &'static str) -> Self {
        Self { key_env: Some(key_env), ..Self::local(name, base_url) }
    }

    const fn speaking(self, api: Api) -> Self {
        Self { api: Some(api), ..self }
    }

    const fn without_schemas(self) -> Self {
        Self { shape: Shape::Json, ..self }
    }
}

impl FromStr for Preset {
    type Err = String;

    /// "LM Studio" and "llama-cpp" are found too.
    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|preset| squeezed(preset.name) == squeezed(name));
        known
            .ok_or_else(|| format!("a provider is one of {}", Self::ALL.map(|p| p.name).join(", ")))
    }
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
