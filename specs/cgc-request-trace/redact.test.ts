import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { cut, isSecretKey, Redactor } from "../../extensions/trace/redact.ts";

test("keys are judged by their words, in any case", () => {
  const secret = ["password", "DB_PASS", "x-api-key", "accessToken", "Set-Cookie", "clientSecret", "userPin", "#pin"];
  secret.push("ACCESS_CONTROL_SECRET", "IS_CLIENT_SECRET", "oauth_token_at");
  const plain = ["author", "passenger", "maxTokens", "tokenizer", "key", "shipping", "inside", "PWD"];
  plain.push("tokenCount", "Access-Control-Allow-Credentials", "token_type", "passwordChangedAt", "hasPassword");
  expect([...secret, ...plain].filter(isSecretKey)).toEqual(secret);
});

test.each([
  ['{"password":"a\\"b","name":"ada"}', '{"password":"[redacted]","name":"ada"}'],
  ['{\\"token\\":\\"abc\\"}', '{\\"token\\":\\"[redacted]\\"}'],
  ["/a?next=b&api_key=abc&page=2", "/a?next=b&api_key=[redacted]&page=2"],
  ["Authorization: Bearer abc", "Authorization: [redacted]"],
  ["Basic authentication is required", "Basic authentication is required"],
  ["-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----", "[redacted]"],
])("redacts %j", (text, expected) => {
  expect(new Redactor().data(text)).toBe(expected);
});

test("a request's secrets are learned from its headers, its query and its body", () => {
  const redactor = new Redactor();
  const headers = { "x-api-key": "in-header" };
  redactor.learnRequest({ path: "/a?token=in%20query&page=second", headers, body: "user=ada&password=in+a+form" });
  redactor.learnRequest({ path: "/", headers: {}, body: '{"note": "token=", "password": "in-json"}' });
  const text = "in-header, in query, in a form, in-json, second";
  expect(redactor.values(text)).toBe(`${"[redacted], ".repeat(4)}second`);
});

test("a value that was cut before it was known to be a secret is hidden too", () => {
  const redactor = new Redactor();
  const secret = "sealed.".repeat(50);
  const captured = `a = ${cut(secret, 200)}, b = ${cut(`id ${secret}`, 20)}, c = ${cut("sealed with wax", 12)}`;
  redactor.learn(secret);
  expect(redactor.values(captured)).toBe("a = [redacted]… (cut), b = id [redacted]… (cut), c = sealed with … (cut)");
});

test("a learned secret survives in no text, plain or as JSON", () => {
  const secret = fc.string({ minLength: 11 });
  const property = fc.property(secret, fc.string(), fc.string(), (value, before, after) => {
    const redactor = new Redactor();
    redactor.learnPairs([["password", value]]);
    const text = before + value + after;
    expect(redactor.data(text)).not.toContain(value);
    expect(redactor.data(JSON.stringify(text))).not.toContain(JSON.stringify(value).slice(1, -1));
  });
  fc.assert(property, { seed: 7 });
});
