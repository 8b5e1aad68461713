#include "agent/tdad-failure.h"

#include "base/tdad-text.h"

/* From here on, an exit code means that the program could not start, or that a signal ended it. */
#define EXIT_CANNOT_START 126

/* Those of Node.js, Python, Go, Rust and Java. */
#define STACK_TRACE                                                                                \
  "^(\\s|$|[\\]{}]+$|- /|Require stack:|Node\\.js v\\d|goroutine \\d|exit status \\d"              \
  "|[\\w./*()]+\\(.*\\)$|note: run with|stack backtrace:)"

/* Providers send these with the status and the code of a limit or of a bad request. */
#define NO_CREDIT_WORDS                                                                            \
  "(?i)insufficient[ _](quota|credits?|balance|funds)|credit balance is too low|out of credits"    \
  "|credits are depleted|spend cap|payment required|quota exceeded\\. check your plan"             \
  "|exceeded your current quota.*openai\\.com"

typedef struct {
  TdadAnswerKind kind;
  const char *pattern;
} Rule;

/* Those of Claude Code, Codex, Copilot CLI, OpenCode, LiteLLM and the providers. */
static const Rule codes[] = {
  { TDAD_ANSWER_NO_CREDIT, "^(billing_error|account_on_hold|insufficient_quota|quota"
                           "|\\w+SpendLimitExceeded|BudgetExceededError)$" },
  { TDAD_ANSWER_NOT_LOGGED_IN,
    "^(authentication(_failed)?|oauth_org_not_allowed|verification_required|unauthorized"
    "|cloud_credential_error|ProviderAuthError|AuthenticationError)$" },
  { TDAD_ANSWER_LIMITED, "^(rate_limit|(usage|rate)LimitExceeded|RateLimitError)$" },
  { TDAD_ANSWER_OUTAGE,
    "^(server_error|overloaded|serverOverloaded|[iI]nternalServerError|httpConnectionFailed"
    "|responseStream\\w+|APIConnectionError|ServiceUnavailableError|BadGatewayError|Timeout)$" },
  { TDAD_ANSWER_CRASHED, "^(invalid_request|model_not_found|max_output_tokens)$" },
};

static const Rule words[] = {
  { TDAD_ANSWER_NOT_LOGGED_IN, "401 Unauthorized|\\b(log|sign) in again|API key not valid"
                               "|API_KEY_INVALID|Authentication required|Not logged in" },
  { TDAD_ANSWER_LIMITED, "(?i)hit your usage limit|usage limit (has been )?reached" },
  { TDAD_ANSWER_OUTAGE,
    "\\bE(CONNREFUSED|CONNRESET|TIMEDOUT|NOTFOUND|AI_AGAIN|NETUNREACH)\\b|(?i:\\b("
    "connection (error|refused|reset|closed|lost|failed|timed out)|request timed out"
    "|network (error|is unreachable)|(unable to|cannot) connect|fetch failed|socket hang up"
    "|stream disconnected|overloaded(_error)?|high demand|at capacity|too many requests"
    "|service unavailable|bad gateway|server error|(error|status)\\W+(429|5\\d\\d))\\b)" },
};

static const Rule *
find_rule (const Rule *rules, guint count, const char *text)
{
  for (guint i = 0; i < count; i++)
    if (tdad_text_matches (rules[i].pattern, text))
      return &rules[i];
  return NULL;
}

TdadAnswerKind
tdad_failure_classify (const char *code, gint64 http_status, const char *message)
{
  const Rule *rule = find_rule (codes, G_N_ELEMENTS (codes), code);

  if (http_status == 402 || tdad_text_matches (NO_CREDIT_WORDS, message))
    return TDAD_ANSWER_NO_CREDIT;
  if (rule != NULL)
    return rule->kind;
  if (http_status == 401)
    return TDAD_ANSWER_NOT_LOGGED_IN;
  if (http_status == 429)
    return TDAD_ANSWER_LIMITED;
  if (http_status == 408 || (http_status >= 500 && http_status < 600))
    return TDAD_ANSWER_OUTAGE;
  rule = find_rule (words, G_N_ELEMENTS (words), message);
  return rule != NULL ? rule->kind : TDAD_ANSWER_CRASHED;
}

char *
tdad_failure_dup_cause (const char *output)
{
  g_auto (GStrv) lines = g_strsplit_set (output, "\r\n", -1);
  g_autoptr (GRegex) trace = g_regex_new (STACK_TRACE, G_REGEX_RAW, 0, NULL);
  const char *last = NULL;

  for (guint i = g_strv_length (lines); i-- > 0;) {
    if (!g_regex_match (trace, lines[i], 0, NULL))
      return g_strdup (lines[i]);
    if (last == NULL && !tdad_text_is_blank (lines[i]))
      last = lines[i];
  }
  return g_strdup (last);
}

TdadAnswerKind
tdad_failure_classify_exit (int exit_code, const char *cause)
{
  TdadAnswerKind kind = tdad_failure_classify (NULL, 0, cause);

  /* The words may be the model's, and those for logins and limits are common in an app's tests. */
  return exit_code < EXIT_CANNOT_START
                 && (kind == TDAD_ANSWER_OUTAGE || kind == TDAD_ANSWER_NO_CREDIT)
             ? kind
             : TDAD_ANSWER_CRASHED;
}
