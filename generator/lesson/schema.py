"""The JSON Schema of a course's files, assembled from what each piece says of its own keys."""

import json

import yaml

from ..inference import prior_forms
from ..models.shared import choice
from ..reading.folders import built_in
from .asking import question_named, question_names
from .showing import NAMES


def schema_text() -> str:
    whole = yaml.safe_load((built_in("templates") / "starter" / "schema.yaml").read_bytes())
    kinds = {name: question_named(name) for name in question_names()}
    whole["properties"] |= choice.schema()
    definitions = whole["definitions"]
    definitions["question"]["properties"] |= {name: kind.schema for name, kind in kinds.items()}
    definitions |= {
        "bare_question": {"enum": [name for name, kind in kinds.items() if not kind.needs_options]},
        "prior": prior_forms.SCHEMA,
        "view": {"enum": NAMES},
    }
    of_a_problem = (key for key in whole["properties"] if key not in ("problems", "text"))
    definitions["problem"]["properties"] = {k: {"$ref": f"#/properties/{k}"} for k in of_a_problem}
    return json.dumps(whole, indent=2) + "\n"
