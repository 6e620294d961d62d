"""Checks recorded payloads against Discord's REST schema: check_payloads.py OPENAPI.json PAYLOADS.jsonl"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


def validators(spec: dict[str, Any]) -> dict[str, Draft202012Validator]:
    """One for the JSON body of each operation."""
    found = {}
    for path in spec["paths"].values():
        for operation in path.values():
            if isinstance(operation, dict) and "requestBody" in operation:
                body = operation["requestBody"]["content"].get("application/json")
                if body:
                    schema = {**body["schema"], "components": spec["components"]}
                    found[operation["operationId"]] = Draft202012Validator(schema)
    return found


def main(openapi: str, payloads: str) -> int:
    by_operation = validators(json.loads(Path(openapi).read_text(encoding="utf-8")))
    checked: Counter[str] = Counter()
    failed = 0
    for line in set(Path(payloads).read_bytes().splitlines()):
        record = json.loads(line)
        checked[record["operation"]] += 1
        error = best_match(by_operation[record["operation"]].iter_errors(record["payload"]))
        if error:
            failed += 1
            print(f"{record['operation']} at {error.json_path}: {error.message[:500]}")
    print(f"Payloads checked against Discord's schema: {dict(checked)}; {failed} invalid")
    return 1 if failed or len(checked) < 4 else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
