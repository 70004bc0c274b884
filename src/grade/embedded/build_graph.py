#!/usr/bin/env python3
"""Build graph.onnx: DeBERTa-v3-base for one pair of texts, without its weights.

    pip install onnx
    build_graph.py model.safetensors graph.onnx

Each weight is an offset into that one file with its word embeddings cut out, as network.rs
reads it. Unlike a traced export, this graph projects the relative positions once, at load,
uses only those that the text can reach, and finishes only [CLS] in the last layer.
"""

import json
import sys
from pathlib import Path

import onnx
from onnx import TensorProto, helper

LAYERS = 12
HEADS = 12
WIDTH = 768
TOKENS = 512
# Content to content, content to position and position to content share one scale.
SCORE_SCALE = (3 * WIDTH / HEADS) ** -0.5
WORDS = "deberta.embeddings.word_embeddings.weight"


class Graph:
    """Collects nodes and weights. Each method returns the name of the value that it makes."""

    def __init__(self, safetensors: Path) -> None:
        with safetensors.open("rb") as file:
            self.header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            self.data_start = file.tell()
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, TensorProto] = {}

    def op(self, kind: str, *inputs: str, **attributes: float | list[int]) -> str:
        name = f"v{len(self.nodes)}"
        node = helper.make_node(kind, inputs, [name])
        node.attribute.extend(helper.make_attribute(*pair) for pair in attributes.items())
        self.nodes.append(node)
        return name

    def ints(self, *values: int) -> str:
        name = str(values)
        self.constants[name] = helper.make_tensor(name, TensorProto.INT64, [len(values)], values)
        return name

    def scalar(self, value: float) -> str:
        name = str(value)
        self.constants[name] = helper.make_tensor(name, TensorProto.FLOAT, [], [value])
        return name

    def weight(self, name: str) -> str:
        start, end = self.header[name]["data_offsets"]
        words_start, words_end = self.header[WORDS]["data_offsets"]
        offset = self.data_start + start - (words_end - words_start if start >= words_end else 0)
        tensor = TensorProto(name=name, dims=self.header[name]["shape"])
        tensor.data_type = TensorProto.FLOAT16
        tensor.data_location = TensorProto.EXTERNAL
        place = {"location": "weights.data", "offset": offset, "length": end - start}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self.constants[name] = tensor
        return name

    def linear(self, x: str, name: str) -> str:
        # On the left, a weight is used as it is stored. On the right it would be kept twice
        # more, transposed and packed.
        product = self.op("MatMul", self.weight(f"{name}.weight"), self.op("Transpose", x))
        return self.op("Add", self.op("Transpose", product), self.weight(f"{name}.bias"))

    def norm(self, x: str, name: str) -> str:
        scale, bias = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, bias, epsilon=1e-7)

    def heads(self, x: str, name: str, order: list[int]) -> str:
        """Project, and split into [token, head, feature], then put the axes in `order`."""
        split = self.op("Reshape", self.linear(x, name), self.ints(-1, HEADS, WIDTH // HEADS))
        return self.op("Transpose", split, perm=order)

    def first(self, x: str, axis: int) -> str:
        return self.op("Slice", x, self.ints(0), self.ints(1), self.ints(axis))


def attend(g: Graph, name: str, rows: str, x: str, positions: str, buckets: str) -> str:
    """Disentangled attention from `rows` to every token of `x`."""

    def by_position(content: str, projection: str, index: str) -> str:
        projected = g.heads(positions, f"{name}.{projection}", [1, 2, 0])
        reached = g.op("Slice", projected, "first_bucket", "end_bucket", g.ints(2))
        return g.op("GatherElements", g.op("MatMul", content, reached), index, axis=2)

    def swap(matrices: str) -> str:
        return g.op("Transpose", matrices, perm=[0, 2, 1])

    query = g.heads(rows, f"{name}.query_proj", [1, 0, 2])
    key = g.heads(x, f"{name}.key_proj", [1, 0, 2])
    value = g.heads(x, f"{name}.value_proj", [1, 0, 2])
    scores = g.op("Add", g.op("MatMul", query, swap(key)), by_position(query, "key_proj", buckets))
    scores = g.op("Add", scores, swap(by_position(key, "query_proj", swap(buckets))))
    shares = g.op("Softmax", g.op("Mul", scores, g.scalar(SCORE_SCALE)), axis=-1)
    mixed = g.op("Transpose", g.op("MatMul", shares, value), perm=[1, 0, 2])
    return g.op("Reshape", mixed, g.ints(-1, WIDTH))


def classify(g: Graph) -> tuple[str, str]:
    """The three logits, and the state that the fitted head reads."""
    positions = g.norm(g.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder")
    buckets = g.op("Expand", "buckets", g.ints(HEADS, 1, 1))
    x = g.norm("embeddings", "deberta.embeddings")
    for layer in range(LAYERS):
        name = f"deberta.encoder.layer.{layer}"
        rows = x
        if layer == LAYERS - 1:
            tokens = g.op("Slice", x, "hypothesis_start", g.ints(TOKENS), g.ints(0))
            hypothesis = g.op("ReduceMean", tokens, g.ints(0))
            rows, buckets = g.first(x, axis=0), g.first(buckets, axis=1)
        heard = attend(g, f"{name}.attention.self", rows, x, positions, buckets)
        heard = g.linear(heard, f"{name}.attention.output.dense")
        x = g.norm(g.op("Add", heard, rows), f"{name}.attention.output")
        inner = g.op("Gelu", g.linear(x, f"{name}.intermediate.dense"))
        x = g.norm(g.op("Add", g.linear(inner, f"{name}.output.dense"), x), f"{name}.output")
    logits = g.linear(g.op("Gelu", g.linear(x, "pooler.dense")), "classifier")
    return logits, g.op("Concat", hypothesis, x, axis=1)


def main() -> None:
    source, target = map(Path, sys.argv[1:])
    g = Graph(source)
    logits, state = classify(g)
    value = helper.make_tensor_value_info
    inputs = [
        value("embeddings", TensorProto.FLOAT, ["tokens", WIDTH]),
        value("buckets", TensorProto.INT32, ["tokens", "tokens"]),
        value("first_bucket", TensorProto.INT32, [1]),
        value("end_bucket", TensorProto.INT32, [1]),
        value("hypothesis_start", TensorProto.INT32, [1]),
    ]
    outputs = [
        value(logits, TensorProto.FLOAT, [1, 3]),
        value(state, TensorProto.FLOAT, [1, 2 * WIDTH]),
    ]
    graph = helper.make_graph(g.nodes, "nli", inputs, outputs, list(g.constants.values()))
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
    target.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main()
