"""Build a float32 ONNX graph from a BERT model's safetensors, without PyTorch.

The graph is written with the fused operators that ONNX Runtime's transformer
optimizer produces: Attention, SkipLayerNormalization and BiasGelu.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
from models import hub_file

FUSED = "com.microsoft"


def graph_file(repository: str) -> Path:
    """Return the model's graph, which is built once and kept in the virtual environment."""
    path = Path(sys.prefix) / "graphs" / f"{repository.replace('/', '--')}.onnx"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(build(repository))
        partial.replace(path)
    return path


def build(repository: str) -> bytes:
    """Return a graph that gives a classifier's logits, or else the last hidden states."""
    from onnx import TensorProto, helper, numpy_helper
    from safetensors.numpy import load_file

    config = json.loads(hub_file(repository, "config.json").read_text())
    weights = {k.removeprefix("bert."): v for k, v in load_file(hub_file(repository, "model.safetensors")).items()}
    epsilon = config["layer_norm_eps"]
    nodes: list[Any] = []
    constants: list[Any] = []

    def constant(value: Any) -> str:
        constants.append(numpy_helper.from_array(np.array(value, order="C"), f"constant{len(constants)}"))
        return str(constants[-1].name)

    def node(op: str, *inputs: str, **attributes: Any) -> str:
        output = f"{op}{len(nodes)}"
        nodes.append(helper.make_node(op, inputs, [output], **attributes))
        return output

    def weight(layer: str) -> str:
        return constant(weights[f"{layer}.weight"])

    def bias(layer: str) -> str:
        return constant(weights[f"{layer}.bias"])

    def product(x: str, layer: str) -> str:
        return node("MatMul", x, constant(weights[f"{layer}.weight"].T))

    def residual(x: str, skip: str, block: str) -> str:
        dense, norm = f"{block}.dense", f"{block}.LayerNorm"
        inputs = product(x, dense), skip, weight(norm), bias(norm), bias(dense)
        return node("SkipLayerNormalization", *inputs, domain=FUSED, epsilon=epsilon)

    names = "input_ids", "token_type_ids", "attention_mask"
    ids, types, mask = (node("Cast", name, to=TensorProto.INT32) for name in names)
    tables = [weight(f"embeddings.{kind}_embeddings") for kind in ("word", "position", "token_type")]
    norm = weight("embeddings.LayerNorm"), bias("embeddings.LayerNorm")
    x = node("EmbedLayerNormalization", ids, types, *tables, *norm, mask, domain=FUSED, epsilon=epsilon)
    nodes[-1].output.append("lengths")

    for i in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{i}"
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        matrix = constant(np.concatenate([weights[f"{part}.weight"].T for part in parts], axis=1))
        offset = constant(np.concatenate([weights[f"{part}.bias"] for part in parts]))
        attended = node("Attention", x, matrix, offset, "lengths", domain=FUSED, num_heads=config["num_attention_heads"])
        x = residual(attended, x, f"{layer}.attention.output")
        wide = f"{layer}.intermediate.dense"
        x = residual(node("BiasGelu", product(x, wide), bias(wide), domain=FUSED), x, f"{layer}.output")

    if "classifier.weight" in weights:
        first = node("Gather", x, constant(np.int64(0)), axis=1)
        pooled = node("Tanh", node("Add", product(first, "pooler.dense"), bias("pooler.dense")))
        x = node("Add", product(pooled, "classifier"), bias("classifier"))

    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "tokens"]) for name in names]
    outputs = [helper.make_tensor_value_info(x, TensorProto.FLOAT, None)]
    graph = helper.make_graph(nodes, repository, inputs, outputs, constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
