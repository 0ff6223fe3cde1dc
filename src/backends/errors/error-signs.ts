import type { ApiError } from './api-error.js';

export type Cause =
  | 'too_many_in_flight'
  | 'throttled'
  | 'no_credit'
  | 'request_over_limit'
  | 'wrong_path'
  | 'redirect'
  | 'outage'
  | 'content_filter'
  | 'context_overflow'
  | 'unknown_model'
  | 'no_access'
  | 'region'
  | 'proxy_credentials'
  | 'no_tool_parser'
  | 'tools_elsewhere'
  | 'bad_request';

/** How chat templates and providers say that a model takes no system message. */
export const NO_SYSTEM_ROLE =
  /(?:system|developer) (?:role|message|prompt|instruction)s?\b.{0,30}(?:not |un)(?:support|allow|enable)|(?:n[o']t support|unsupported|invalid role|unknown role).{0,30}\bsystem\b|roles must alternate|only user and assistant roles/i;

/** How Ollama and llama.cpp say that the model wrote a call that they cannot read. */
export const UNREADABLE_CALL = /error parsing tool call|failed to parse (?:tool call|input at pos)/i;

const ANY = /^/;

/** Each cause with the statuses and the words, in lower case, that show it. The first row that fits decides. */
const SIGNS: [cause: Cause, status: RegExp, words: RegExp][] = [
  // OpenRouter holds credit for each request in flight.
  ['too_many_in_flight', /402|429/, /in[-_ ]flight|concurren/],
  ['request_over_limit', /429/, /request too large/],
  ['no_credit', /429/, /free allocated quota/],
  // DashScope reports its cap for a minute with the type that OpenAI uses for an empty account.
  ['throttled', /429/, /#token-limit|per[- ]min|allocated quota|throttling\.|\b[rt]pm\b/],
  ['throttled', /402/, /retry-after/],
  ['no_credit', /402/, ANY],
  [
    'no_credit',
    /^[34]/,
    /insufficient_quota|billing_(?:error|hard|not)|credit balance|arrearage|insufficient (?:balance|credits|funds)|usage limits?\b|freetieronly|key limit exceeded/,
  ],
  ['throttled', /429/, ANY],
  // LM Studio reports a wrong path inside a 200.
  ['wrong_path', ANY, /unexpected endpoint/],
  [
    'no_tool_parser',
    /^[45]/,
    /enable-auto-tool-choice|tool-call-parser|requires --jinja|(?:not|n't) support (?:tools|tool use|function)|that support tool use/,
  ],
  ['tools_elsewhere', /^4/, /tools.*(?:reasoning_effort|\/v1\/responses)|only.{0,30}v1\/responses/],
  // llama.cpp reports these faults of a request as a 500.
  ['context_overflow', /^5/, /available context size/],
  ['bad_request', /^5/, NO_SYSTEM_ROLE],
  ['outage', /^5|408|409|425|499/, ANY],
  [
    'content_filter',
    ANY,
    /data_?inspection|content[_ ](?:filter|policy|management)|moderation|flagged|responsibleai|invalid_prompt/,
  ],
  ['context_overflow', /413/, ANY],
  [
    'context_overflow',
    ANY,
    /context[_ ](?:length|size|window|limit)|maximum context|prompt is too long|max_model_len|range of input length|max_(?:completion_)?tokens.*too large/,
  ],
  [
    'unknown_model',
    ANY,
    /model_not_found|deploymentnotfound|\bmodel\b.*(?:not found|not exist|not a valid)|(?:unknown|invalid|no such) model|^model:|no endpoints found/m,
  ],
  ['region', ANY, /(?:location|country|region|territory)\b.{0,30}not supported|unsupported_country/],
  ['no_access', /401|403/, ANY],
  // Gemini and xAI refuse a key with a 400.
  [
    'no_access',
    ANY,
    /api[-_ ]?key.{0,20}(?:not valid|invalid|expired|not found|missing|revoked)|(?:invalid|incorrect|missing|expired|pass a valid).{0,12}(?:api[-_ ]?key|authorization)|authentication_error|unauthenticated/,
  ],
  ['proxy_credentials', /407/, ANY],
  ['redirect', /^[123]/, ANY],
  ['wrong_path', /404|405/, ANY],
];

export function causeOf({ status, labels, message }: ApiError): Cause {
  const text = `${labels}\n${message.toLowerCase()}`;
  return SIGNS.find(([, statuses, words]) => statuses.test(String(status)) && words.test(text))?.[0] ?? 'bad_request';
}
