"""OpenAPI descriptions made from the very structs that are sent."""

from typing import Any

import msgspec


def schema_of(struct: type[msgspec.Struct]) -> dict[str, Any]:
    """The struct's JSON Schema, self-contained and in the dialect of OpenAPI 3.0."""
    [root], definitions = msgspec.json.schema_components([struct], ref_template="{name}")

    def translate(node: dict[str, Any]) -> dict[str, Any]:
        node = {**definitions[node["$ref"]]} if "$ref" in node else {**node}
        if "anyOf" in node:
            [only] = (each for each in node["anyOf"] if each != {"type": "null"})
            node = {**translate(only), "nullable": True}
            return {**node, "enum": [*node["enum"], None]} if "enum" in node else node
        if "prefixItems" in node:
            node["items"] = node.pop("prefixItems")[0]
        if "items" in node:
            node["items"] = translate(node["items"])
        if "properties" in node:
            node["properties"] = {key: translate(it) for key, it in node["properties"].items()}
        if node.get("required") == []:
            del node["required"]
        if "exclusiveMaximum" in node:
            node["maximum"] = node.pop("exclusiveMaximum") - 1
        return node

    return translate(root)
