import re
from datetime import date, datetime
from urllib.parse import urlsplit


# Rationale: an own validator avoids a dependency on jsonschema and the packages that it brings.
def validate(value, schema, at="$"):
    if schema is True:
        return []
    if schema is False:
        return [f"{at} is not expected"]
    problems = []
    if value is None:
        actual = "null"
    elif isinstance(value, bool):
        actual = "boolean"
    elif isinstance(value, int | float):
        actual = "number"
    elif isinstance(value, str):
        actual = "string"
    elif isinstance(value, list):
        actual = "array"
    else:
        actual = "object"
    if "type" in schema:
        wanted = schema["type"]
        if isinstance(wanted, str):
            wanted = [wanted]
        whole = actual == "number" and "integer" in wanted and value == int(value)
        if not whole and actual not in wanted:
            return [f"{at} is {actual}, not {' or '.join(wanted)}"]
    if "const" in schema and value != schema["const"]:
        problems.append(f"{at} must be {schema['const']!r}")
    if "enum" in schema and value not in schema["enum"]:
        options = ", ".join(repr(option) for option in schema["enum"])
        problems.append(f"{at} must be one of {options}")

    if actual == "string":
        if len(value) < schema.get("minLength", 0):
            problems.append(f"{at} is shorter than {schema['minLength']} characters")
        if "maxLength" in schema and len(value) > schema["maxLength"]:
            problems.append(f"{at} is longer than {schema['maxLength']} characters")
        if "pattern" in schema and not re.search(schema["pattern"], value):
            problems.append(f"{at} does not match {schema['pattern']}")
        form = schema.get("format")
        if form == "uri":
            if not urlsplit(value).scheme:
                problems.append(f"{at} is not a URI")
        elif form == "date":
            try:
                date.fromisoformat(value)
            except ValueError:
                problems.append(f"{at} is not a date")
        elif form == "date-time":
            try:
                moment = datetime.fromisoformat(value)
            except ValueError:
                problems.append(f"{at} is not a date and time")
            else:
                if moment.tzinfo is None:
                    problems.append(f"{at} has no time zone")
        elif form == "email":
            mailbox, _, domain = value.rpartition("@")
            if not mailbox or not domain:
                problems.append(f"{at} is not an email address")
        elif form == "uuid":
            if not re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", value.lower()):
                problems.append(f"{at} is not a UUID")
        elif form == "hostname":
            labels = value.split(".")
            if not all(re.fullmatch(r"[A-Za-z0-9-]+", label) for label in labels):
                problems.append(f"{at} is not a host name")
        elif form == "regex":
            try:
                re.compile(value)
            except re.error as error:
                problems.append(f"{at} is not a pattern: {error}")

    if actual == "number":
        if "minimum" in schema and value < schema["minimum"]:
            problems.append(f"{at} is below {schema['minimum']}")
        if "maximum" in schema and value > schema["maximum"]:
            problems.append(f"{at} is above {schema['maximum']}")
        if "exclusiveMinimum" in schema and value <= schema["exclusiveMinimum"]:
            problems.append(f"{at} must be above {schema['exclusiveMinimum']}")
        if "exclusiveMaximum" in schema and value >= schema["exclusiveMaximum"]:
            problems.append(f"{at} must be below {schema['exclusiveMaximum']}")
        if "multipleOf" in schema and value % schema["multipleOf"]:
            problems.append(f"{at} is no multiple of {schema['multipleOf']}")

    if actual == "array":
        if len(value) < schema.get("minItems", 0):
            problems.append(f"{at} has fewer than {schema['minItems']} items")
        if "maxItems" in schema and len(value) > schema["maxItems"]:
            problems.append(f"{at} has more than {schema['maxItems']} items")
        prefix = schema.get("prefixItems", [])
        contained = 0
        for index, item in enumerate(value):
            place = f"{at}[{index}]"
            if schema.get("uniqueItems") and item in value[:index]:
                problems.append(f"{place} repeats an earlier item")
            if index < len(prefix):
                problems += validate(item, prefix[index], place)
            elif "items" in schema:
                problems += validate(item, schema["items"], place)
            if "contains" in schema and not validate(item, schema["contains"]):
                contained += 1
        if "contains" in schema:
            if contained < schema.get("minContains", 1):
                problems.append(f"{at} has too few items of the required kind")
            if contained > schema.get("maxContains", contained):
                problems.append(f"{at} has too many items of the required kind")

    if actual == "object":
        if len(value) < schema.get("minProperties", 0):
            problems.append(f"{at} has fewer than {schema['minProperties']} properties")
        if "maxProperties" in schema and len(value) > schema["maxProperties"]:
            problems.append(f"{at} has more than {schema['maxProperties']} properties")
        for key in schema.get("required", []):
            if key not in value:
                problems.append(f"{at}.{key} is missing")
        for key, member in value.items():
            place = f"{at}.{key}"
            rules = [
                rule
                for pattern, rule in schema.get("patternProperties", {}).items()
                if re.search(pattern, key)
            ]
            if key in schema.get("properties", {}):
                rules.append(schema["properties"][key])
            if not rules:
                rules.append(schema.get("additionalProperties", True))
            for rule in rules:
                problems += validate(member, rule, place)
            if validate(key, schema.get("propertyNames", True)):
                problems.append(f"{place} has a name that is not allowed")
            for companion in schema.get("dependentRequired", {}).get(key, []):
                if companion not in value:
                    problems.append(f"{place} needs {companion} beside it")
            if key in schema.get("dependentSchemas", {}):
                problems += validate(value, schema["dependentSchemas"][key], at)

    for part in schema.get("allOf", []):
        problems += validate(value, part, at)
    if "anyOf" in schema:
        failures = [validate(value, option, at) for option in schema["anyOf"]]
        if all(failures):
            nearest = min(failures, key=len)
            problems.append(f"{at} fits no alternative: {'; '.join(nearest)}")
    if "oneOf" in schema:
        fitting = 0
        for option in schema["oneOf"]:
            if not validate(value, option, at):
                fitting += 1
        if fitting != 1:
            problems.append(f"{at} fits {fitting} alternatives, not exactly one")
    if "not" in schema and not validate(value, schema["not"], at):
        problems.append(f"{at} has a forbidden form")
    if "if" in schema:
        if validate(value, schema["if"], at):
            problems += validate(value, schema.get("else", True), at)
        else:
            problems += validate(value, schema.get("then", True), at)
    return problems
