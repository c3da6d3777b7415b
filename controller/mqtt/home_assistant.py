"""The messages by which Home Assistant finds a table."""

from collections.abc import Iterator
from typing import Any

ENTITIES: dict[tuple[str, str], dict[str, str]] = {
    ("sensor", "game"): {"name": "Game", "topic": "state", "value_template": "{{ value_json.game }}"},
    ("sensor", "phase"): {"name": "Phase", "topic": "state", "value_template": "{{ value_json.phase }}"},
    ("sensor", "on_turn"): {
        "name": "On turn",
        "topic": "state",
        "value_template": "{{ value_json.on_turn }}",
    },
    ("binary_sensor", "problem"): {
        "name": "Problem",
        "topic": "health",
        "device_class": "problem",
        "value_template": "{{ 'OFF' if value_json.ok else 'ON' }}",
    },
}


def discovery(base_topic: str, table: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """(topic, configuration) of each entity. Users' text goes into no topic and no template."""
    device = {"identifiers": [f"table_referee_{table}"], "name": name, "model": "table-referee"}
    for (component, entity), settings in ENTITIES.items():
        topic = f"{base_topic}/{settings['topic']}"
        yield (
            f"homeassistant/{component}/table_referee_{table}/{entity}/config",
            {key: value for key, value in settings.items() if key != "topic"}
            | {
                "unique_id": f"table_referee_{table}_{entity}",
                "state_topic": topic,
                "json_attributes_topic": topic,
                "availability_topic": f"{base_topic}/status",
                "device": device,
            },
        )
