"""What tells one record from another."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from trueink.kit.rng import digest


def short_hash(*parts: object) -> str:
    return digest(*parts).hex()[:32]


def instance_id(task_id: str, query_id: str, svg: str, operands: Mapping[str, Any]) -> str:
    return short_hash(task_id, query_id, sha256(svg.encode()).hexdigest(), operands)
