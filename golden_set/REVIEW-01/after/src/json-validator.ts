import type { Schema } from "./schema";

// Rationale: an own validator avoids a dependency on ajv and the packages that it
// brings, for the few JSON Schema keywords that our tools use.
export function validate(value: unknown, schema: Schema, at = "$"): string[] {
  const problems: string[] = [];
  let actual: string = typeof value;
  if (value === null) {
    actual = "null";
  } else if (Array.isArray(value)) {
    actual = "array";
  }
  if (schema.type !== undefined) {
    const wanted = Array.isArray(schema.type) ? schema.type : [schema.type];
    const whole = wanted.includes("integer") && Number.isInteger(value);
    if (!whole && !wanted.includes(actual)) {
      problems.push(`${at} is ${actual}, not ${wanted.join(" or ")}`);
      return problems;
    }
  }
  const printed = JSON.stringify(value);
  if (schema.const !== undefined && printed !== JSON.stringify(schema.const)) {
    problems.push(`${at} must be ${JSON.stringify(schema.const)}`);
  }
  if (schema.enum && !schema.enum.some((option) => JSON.stringify(option) === printed)) {
    problems.push(`${at} must be one of ${JSON.stringify(schema.enum)}`);
  }

  if (typeof value === "string") {
    const length = [...value].length;
    if (schema.minLength !== undefined && length < schema.minLength) {
      problems.push(`${at} is shorter than ${schema.minLength} characters`);
    }
    if (schema.maxLength !== undefined && length > schema.maxLength) {
      problems.push(`${at} is longer than ${schema.maxLength} characters`);
    }
    if (schema.pattern !== undefined && !new RegExp(schema.pattern, "u").test(value)) {
      problems.push(`${at} does not match ${schema.pattern}`);
    }
    switch (schema.format) {
      case "uri":
        if (!URL.canParse(value)) {
          problems.push(`${at} is not a URI`);
        }
        break;
      case "date-time":
        if (!value.includes("T") || Number.isNaN(Date.parse(value))) {
          problems.push(`${at} is not a date and time`);
        }
        break;
      case "email":
        if (!/^[^@\s]+@[^@\s]+$/.test(value)) {
          problems.push(`${at} is not an email address`);
        }
        break;
      case "uuid":
        if (!/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(value)) {
          problems.push(`${at} is not a UUID`);
        }
        break;
    }
  }

  if (typeof value === "number") {
    if (schema.minimum !== undefined && value < schema.minimum) {
      problems.push(`${at} is below ${schema.minimum}`);
    }
    if (schema.maximum !== undefined && value > schema.maximum) {
      problems.push(`${at} is above ${schema.maximum}`);
    }
    if (schema.exclusiveMinimum !== undefined && value <= schema.exclusiveMinimum) {
      problems.push(`${at} must be above ${schema.exclusiveMinimum}`);
    }
    if (schema.exclusiveMaximum !== undefined && value >= schema.exclusiveMaximum) {
      problems.push(`${at} must be below ${schema.exclusiveMaximum}`);
    }
    if (schema.multipleOf !== undefined && !Number.isInteger(value / schema.multipleOf)) {
      problems.push(`${at} is no multiple of ${schema.multipleOf}`);
    }
  }

  if (Array.isArray(value)) {
    if (schema.minItems !== undefined && value.length < schema.minItems) {
      problems.push(`${at} has fewer than ${schema.minItems} items`);
    }
    if (schema.maxItems !== undefined && value.length > schema.maxItems) {
      problems.push(`${at} has more than ${schema.maxItems} items`);
    }
    const earlier = new Set<string>();
    let contained = false;
    for (const [index, item] of value.entries()) {
      const text = JSON.stringify(item);
      if (schema.uniqueItems && earlier.has(text)) {
        problems.push(`${at}[${index}] repeats an earlier item`);
      }
      earlier.add(text);
      if (schema.items) {
        problems.push(...validate(item, schema.items, `${at}[${index}]`));
      }
      if (schema.contains && validate(item, schema.contains).length === 0) {
        contained = true;
      }
    }
    if (schema.contains && !contained) {
      problems.push(`${at} lacks an item of the required kind`);
    }
  }

  if (actual === "object") {
    const record = value as Record<string, unknown>;
    const keys = Object.keys(record);
    if (schema.minProperties !== undefined && keys.length < schema.minProperties) {
      problems.push(`${at} has fewer than ${schema.minProperties} properties`);
    }
    if (schema.maxProperties !== undefined && keys.length > schema.maxProperties) {
      problems.push(`${at} has more than ${schema.maxProperties} properties`);
    }
    for (const key of schema.required ?? []) {
      if (!keys.includes(key)) {
        problems.push(`${at}.${key} is missing`);
      }
    }
    for (const key of keys) {
      const declared = schema.properties?.[key];
      if (declared) {
        problems.push(...validate(record[key], declared, `${at}.${key}`));
      } else if (schema.additionalProperties === false) {
        problems.push(`${at}.${key} is not expected`);
      } else if (typeof schema.additionalProperties === "object") {
        problems.push(...validate(record[key], schema.additionalProperties, `${at}.${key}`));
      }
      for (const companion of schema.dependentRequired?.[key] ?? []) {
        if (!keys.includes(companion)) {
          problems.push(`${at}.${key} needs ${companion} beside it`);
        }
      }
    }
  }

  for (const part of schema.allOf ?? []) {
    problems.push(...validate(value, part, at));
  }
  if (schema.anyOf) {
    const failures = schema.anyOf.map((option) => validate(value, option, at));
    if (failures.every((failure) => failure.length > 0)) {
      problems.push(`${at} fits no alternative: ${failures.flat().join("; ")}`);
    }
  }
  if (schema.oneOf) {
    let fitting = 0;
    for (const option of schema.oneOf) {
      if (validate(value, option, at).length === 0) {
        fitting += 1;
      }
    }
    if (fitting !== 1) {
      problems.push(`${at} fits ${fitting} alternatives, not exactly one`);
    }
  }
  if (schema.not && validate(value, schema.not, at).length === 0) {
    problems.push(`${at} has a forbidden form`);
  }
  return problems;
}
