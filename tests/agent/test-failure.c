#include "agent/tdad-failure.h"

#define KIND(name) TDAD_ANSWER_##name

static void
test_reported (void)
{
  /* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that reads best. */
  static const struct {
    const char *code;
    int status;
    const char *message;
    TdadAnswerKind kind;
  } cases[] = {
    { "server_error", 0, "Something new", KIND (OUTAGE) },
    { "overloaded", 0, NULL, KIND (OUTAGE) },
    { "APIConnectionError", 0, NULL, KIND (OUTAGE) },
    { "unknown", 0, "API Error: Connection lost mid-response", KIND (OUTAGE) },
    { "unknown", 0, "API Error: Server error mid-response", KIND (OUTAGE) },
    { "unknown", 0, "Request timed out", KIND (OUTAGE) },
    { NULL, 0, "We’re currently experiencing high demand", KIND (OUTAGE) },
    { NULL, 0, "Selected model is at capacity.", KIND (OUTAGE) },
    { NULL, 0, "Connection failed: error sending request", KIND (OUTAGE) },
    { NULL, 529, NULL, KIND (OUTAGE) },
    { "billing_error", 0, NULL, KIND (NO_CREDIT) },
    { "account_on_hold", 0, NULL, KIND (NO_CREDIT) },
    { "insufficient_quota", 429, "x", KIND (NO_CREDIT) },
    { NULL, 402, NULL, KIND (NO_CREDIT) },
    { "invalid_request", 400, "Your credit balance is too low", KIND (NO_CREDIT) },
    { "rate_limit", 0, "Quota exceeded. Check your plan and billing details.", KIND (NO_CREDIT) },
    { NULL, 0, "Your workspace is out of credits.", KIND (NO_CREDIT) },
    { NULL, 0, "You hit your spend cap set in your workspace.", KIND (NO_CREDIT) },
    /* Google's words for a limit that ends within the day. */
    { NULL, 429, "You exceeded your current quota, please check your plan", KIND (LIMITED) },
    { NULL, 0, "You’ve hit your usage limit. Purchase more credits or wait", KIND (LIMITED) },
    { "authentication_failed", 0, NULL, KIND (NOT_LOGGED_IN) },
    { NULL, 400, "API key not valid", KIND (NOT_LOGGED_IN) },
    /* A code counts for more than words. */
    { "invalid_request", 0, "no tool is called “connection error”", KIND (CRASHED) },
    { NULL, 404, "no such model", KIND (CRASHED) },
    { NULL, 0, NULL, KIND (CRASHED) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("row %u", i);
    g_assert_cmpint (tdad_failure_classify (cases[i].code, cases[i].status, cases[i].message), ==,
                     cases[i].kind);
  }
}

static void
test_exits (void)
{
  /* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that reads best. */
  static const struct {
    int exit_code;
    const char *output, *cause;
    TdadAnswerKind kind;
  } cases[] = {
    { 1, "Traceback (most recent call last):\n  File \"a\"\nModuleNotFoundError: No module 'x'\n",
      "ModuleNotFoundError: No module 'x'", KIND (CRASHED) },
    { 1, "FileNotFoundError: a.txt", "FileNotFoundError: a.txt", KIND (CRASHED) },
    { 1, "connection refused\n  retry_if(overloaded)\nNameError: overloaded_by",
      "NameError: overloaded_by", KIND (CRASHED) },
    { 1,
      "Error: Cannot find module 'x'\nRequire stack:\n- /a.js\n    at load (node:1) {\n"
      "  code: 'MODULE_NOT_FOUND'\n}\n\nNode.js v20.1.0",
      "Error: Cannot find module 'x'", KIND (CRASHED) },
    { 2, "panic: no config\n\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:3\nexit status 2",
      "panic: no config", KIND (CRASHED) },
    { 1, "TypeError: fetch failed\r\n    at main (a.js:1)\r\n\r\nNode.js v20.1.0",
      "TypeError: fetch failed", KIND (OUTAGE) },
    { 1, "getaddrinfo ENOTFOUND example.com", "getaddrinfo ENOTFOUND example.com", KIND (OUTAGE) },
    { 1, "Credit balance is too low", "Credit balance is too low", KIND (NO_CREDIT) },
    { 139, "connection reset; trying again", "connection reset; trying again", KIND (CRASHED) },
    { 1, "  only this  \n", "  only this  ", KIND (CRASHED) },
    { 1, "\n", NULL, KIND (CRASHED) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *cause = tdad_failure_dup_cause (cases[i].output);

    g_assert_cmpstr (cause, ==, cases[i].cause);
    g_assert_cmpint (tdad_failure_classify_exit (cases[i].exit_code, cause), ==, cases[i].kind);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/failure/reported", test_reported);
  g_test_add_func ("/failure/exits", test_exits);
  return g_test_run ();
}
