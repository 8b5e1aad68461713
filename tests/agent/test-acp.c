/* Conversations in the Agent Client Protocol, without a process. JSON is spelled with ' for ". */

#include "../support/scratch.h"
#include "agent/tdad-event-reader.h"
#include "base/tdad-text.h"

#define KIND(name) TDAD_ANSWER_##name
#define ENDS(reason) "'result':{'stopReason':'" reason "'}"
#define MODELS                                                                                     \
  ",'configOptions':[{'id':'m','category':'model','options':"                                      \
  "[{'group':'g','options':[{'value':'small','name':'Small'},{'value':'big','name':'Big'}]}]}]"

static GString *sent;
static GString *shown;
static const char *wanted_mode;

static void
on_sent (const char *line, gpointer data)
{
  for (const char *p = line; *p != '\0'; p++)
    if (*p != ' ')
      g_string_append_c (sent, *p == '"' ? '\'' : *p);
}

static void
on_shown (GBytes *bytes, gpointer data)
{
  g_string_append_len (shown, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
assert_shown (const char *expected)
{
  g_autofree char *plain = tdad_text_from_output (shown->str, shown->len);

  g_assert_cmpstr (plain, ==, expected);
}

static void
feed (TdadEventReader *reader, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  tdad_event_reader_feed (reader, bytes);
}

/* @format gives the members of one message. Afterwards, `sent` holds what it led to. */
G_GNUC_PRINTF (2, 3)
static void
hear (TdadEventReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *members = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line = g_strconcat ("{'jsonrpc':'2.0',", members, "}\n", NULL);
  g_string_truncate (sent, 0);
  feed (reader, g_strdelimit (line, "'", '"'));
}

static void
hear_update (TdadEventReader *reader, const char *members)
{
  hear (reader, "'method':'session/update','params':{'update':{'sessionUpdate':%s}}", members);
}

static void
hear_request (TdadEventReader *reader, const char *call)
{
  static guint serial;

  hear (
      reader,
      "'id':'r','method':'session/request_permission','params':{'toolCall':{'toolCallId':'%u',%s},"
      "'options':[{'optionId':'always','kind':'allow_always'},"
      "{'optionId':'yes','kind':'allow_once'},{'optionId':'no','kind':'reject_once'}]}",
      serial++, call);
}

static TdadEventReader *
greet (const char *model, TdadAcpRules rules)
{
  rules.root = "/project";
  rules.commands = (const char *[]){ "git init x", NULL };
  g_string_truncate (shown, 0);
  g_string_truncate (sent, 0);
  return tdad_event_reader_new_for_acp (
      &(TdadAcpTask){ "Task", model, rules, { on_sent, NULL }, wanted_mode }, on_shown, NULL);
}

static TdadEventReader *
open_session (const char *model, TdadAcpRules rules, const char *more)
{
  TdadEventReader *reader = greet (model, rules);

  hear (reader,
        "'id':1,'result':{'protocolVersion':1,'authMethods':[{'description':'Run login'}]}");
  hear (reader, "'id':2,'result':{'sessionId':'s'%s}", more);
  return reader;
}

static const TdadTranscript *
finish (TdadEventReader *reader)
{
  tdad_event_reader_finish (reader, 0, "", "/project");
  return tdad_event_reader_get_transcript (reader);
}

static void
test_recordings (void)
{
  static const struct {
    const char *name, *refused;
    gint64 input_tokens;
    double cost;
  } cases[] = {
    { "claude", "git init y", 700, 0.0028 },
    { "gemini", "git init y", 500, 0 },
    { "qwen", "git init y", 0, 0 },
    { "copilot", "git init y", 300, 0 },
    { "codex", NULL, 500, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadEventReader) reader = greet (NULL, (TdadAcpRules){ 0 });
    const TdadTranscript *transcript = tdad_event_reader_get_transcript (reader);
    g_autofree char *name = g_strconcat (cases[i].name, "-work.acp", NULL);
    g_autofree char *text = NULL;

    g_assert_true (g_file_get_contents (
        g_test_get_filename (G_TEST_DIST, "agent", "recordings", name, NULL), &text, NULL, NULL));
    feed (reader, text);

    g_autofree char *plain = tdad_text_from_output (shown->str, shown->len);
    assert_contains (plain, "● Edit a.txt\n");
    assert_contains (plain, "● Run git init x; echo 2>&1 ok\n");
    assert_contains (plain, "hint: Using");
    g_assert_null (strstr (plain, "```"));
    g_assert_null (strstr (plain, "jsonrpc"));
    g_assert_cmpstr (transcript->refused->pdata[0], ==, cases[i].refused);
    g_assert_cmpuint (transcript->refused->len, <=, 1);
    g_assert_cmpint (transcript->input_tokens, ==, cases[i].input_tokens);
    g_assert_cmpfloat_with_epsilon (transcript->cost_usd, cases[i].cost, 1e-9);
    /* It ends its turn at a refusal, and is told to go on. */
    g_assert_cmpint (transcript->turn_ended, ==, !g_str_equal (cases[i].name, "copilot"));
  }
}

static void
test_lines (void)
{
  g_autoptr (TdadEventReader) reader = open_session (NULL, (TdadAcpRules){ 0 }, "");

  assert_contains (sent->str, "'prompt':[{'type':'text','text':'Task'}]");
  hear_update (reader, "'plan','entries':[{'content':'One'},{'content':'Two'}]");
  hear_update (reader, "'agent_message_chunk','content':{'text':'I \\u001b]0;x\\u0007will'}");
  hear_update (reader, "'agent_message_chunk','content':{'text':' \\u001b[2Jlook.'}");
  hear_update (reader, "'of_a_later_version'");
  hear_update (reader,
               "'plan','entries':[{'content':'One','status':'completed'},{'content':'Two'}]");
  feed (reader, "Update available!\n{\"not\": \"ours\"}\n");
  hear_update (reader, "'usage_update','cost':{'amount':0.5,'currency':'USD'}");
  hear_update (reader, "'usage_update','cost':{'amount':70,'currency':'credits'}");
  hear (reader, "'id':3," ENDS ("end_turn"));

  g_assert_cmpint (finish (reader)->failure, ==, KIND (DONE));
  assert_shown ("● Plan\n  [ ] One\n  [ ] Two\nI will look.\n● Plan\n  [x] One\n"
                "Update available!\n{\"not\": \"ours\"}\n$0.5000\n");
  g_assert_null (strstr (shown->str, "[2J"));
  g_assert_null (strchr (shown->str, '\a'));
}

static void
test_endings (void)
{
  static const struct {
    const char *answer;
    TdadAnswerKind kind;
    const char *reason;
    gint64 resets_at;
  } cases[] = {
    { ENDS ("refusal"), KIND (STUCK), "refused", 0 },
    { ENDS ("max_tokens"), KIND (CRASHED), "out of tokens", 0 },
    { ENDS ("max_turn_requests"), KIND (CRASHED), "requests", 0 },
    { ENDS ("cancelled"), KIND (CRASHED), "stopped before", 0 },
    { "'result':null", KIND (CRASHED), "stopped before", 0 },
    { "'error':{'code':-32000,'message':'Who?'}", KIND (NOT_LOGGED_IN), "Who? (Run login)", 0 },
    { "'error':{'code':-32003,'message':'Full','data':{'resetsAt':'2030-01-01T00:00:00Z'}}",
      KIND (LIMITED), "Full", 1893456000 },
    { "'error':{'code':-32003,'message':'Quota exceeded. Check your plan and billing details.'}",
      KIND (NO_CREDIT), "billing", 0 },
    { "'error':{'code':-32603,'message':'x','data':{'errorKind':'overloaded'}}", KIND (OUTAGE), "x",
      0 },
    { "'error':{'code':429,'message':'Daily quota'}", KIND (LIMITED), "Daily quota", 0 },
    { "'error':{'code':-32603,'message':'Internal error','data':{'details':'disk full'}}",
      KIND (CRASHED), "Internal error: disk full", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadEventReader) reader = open_session (NULL, (TdadAcpRules){ 0 }, "");

    hear (reader, "'id':3,%s", cases[i].answer);

    const TdadTranscript *transcript = finish (reader);
    assert_contains (transcript->reason, cases[i].reason);
    g_assert_cmpint (transcript->failure, ==, cases[i].kind);
    g_assert_cmpint (transcript->resets_at, ==, cases[i].resets_at);
    g_assert_true (transcript->turn_ended);
  }
}

static void
test_error_as_words (void)
{
  static const struct {
    const char *agent;
    gboolean goes_on;
    TdadAnswerKind kind;
  } cases[] = {
    { "Copilot", FALSE, KIND (NOT_LOGGED_IN) },
    { "Copilot", TRUE, KIND (DONE) },
    { "another", FALSE, KIND (DONE) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadEventReader) reader = greet (NULL, (TdadAcpRules){ 0 });

    hear (reader, "'id':1,'result':{'protocolVersion':1,'agentInfo':{'name':'%s'}}",
          cases[i].agent);
    hear (reader, "'id':2,'result':{'sessionId':'s'}");
    hear_update (reader, "'agent_message_chunk','content':{'text':'Info: Retrying...'}");
    hear_update (reader, "'agent_message_chunk','content':{'text':'Error: No (HTTP 401).'}");
    if (cases[i].goes_on)
      hear_update (reader, "'tool_call','toolCallId':'a'");
    hear (reader, "'id':3," ENDS ("end_turn"));
    g_assert_cmpint (finish (reader)->failure, ==, cases[i].kind);
  }
}

static void
test_other_version (void)
{
  g_autoptr (TdadEventReader) reader = greet (NULL, (TdadAcpRules){ 0 });

  hear (reader, "'id':1,'result':{'protocolVersion':2}");
  assert_contains (finish (reader)->reason, "version 2");
  g_assert_cmpstr (sent->str, ==, "");
}

static void
test_model (void)
{
  g_autoptr (TdadEventReader) named = open_session ("Big", (TdadAcpRules){ 0 }, MODELS);
  assert_contains (sent->str, "'configId':'m','value':'big'");
  hear (named, "'id':3,'result':{}");
  assert_contains (sent->str, "session/prompt");

  g_autoptr (TdadEventReader) unknown = open_session ("huge", (TdadAcpRules){ 0 }, MODELS);
  hear (unknown, "'id':3,'error':{'code':-32602,'message':'No'}");
  assert_contains (finish (unknown)->reason, "“huge” (No); it offers small, big");
  g_assert_cmpstr (sent->str, ==, "");

  g_autoptr (TdadEventReader) no_choice = open_session ("big", (TdadAcpRules){ 0 }, "");
  assert_contains (finish (no_choice)->reason, "no choice of model");
  g_assert_cmpstr (sent->str, ==, "");
}

static void
test_mode (void)
{
  wanted_mode = "ask";

  g_autoptr (TdadEventReader) offered
      = open_session (NULL, (TdadAcpRules){ 0 }, ",'modes':{'availableModes':[{'id':'ask'}]}");
  assert_contains (sent->str,
                   "'method':'session/set_mode','params':{'sessionId':'s','modeId':'ask'}");
  hear (offered, "'id':3,'result':{}");
  assert_contains (sent->str, "session/prompt");

  g_autoptr (TdadEventReader) other
      = open_session (NULL, (TdadAcpRules){ 0 }, ",'modes':{'availableModes':[{'id':'plan'}]}");
  g_assert_null (strstr (sent->str, "session/prompt"));
  assert_contains (finish (other)->reason, "permission mode “ask”");

  g_autoptr (TdadEventReader) confined
      = open_session (NULL, (TdadAcpRules){ .allows_all = TRUE }, "");
  assert_contains (sent->str, "session/prompt");
  wanted_mode = NULL;
}

static void
test_rules (void)
{
  static const struct {
    const char *call;
    gboolean is_listed;
  } cases[] = {
    { "'kind':'edit','locations':[{'path':'/project/package.json'}]", TRUE },
    { "'kind':'read','rawInput':{'file_path':'src/a.js'}", TRUE },
    { "'kind':'execute','rawInput':{'command':'ls && git init x'}", TRUE },
    { "'kind':'edit','locations':[{'path':'/project/a'}],'content':[{'path':'/other/a'}]", FALSE },
    { "'kind':'edit','locations':[{'path':'/project/../a'}]", FALSE },
    { "'kind':'edit','locations':[{'path':'/project/.git/config'}]", FALSE },
    { "'kind':'edit','locations':[{'path':'/project/.claude/settings.json'}]", FALSE },
    { "'kind':'delete','title':'Some file'", FALSE },
    { "'kind':'execute','rawInput':{'command':'git init x','cwd':'/other'}", FALSE },
    { "'kind':'execute','title':'ls','rawInput':{'command':'rm a'}", FALSE },
    { "'kind':'execute','title':'ls the files'", FALSE },
    { "'kind':'execute','rawInput':{'command':'ls','commands':['ls'],'args':[],'timeout':9}",
      TRUE },
    { "'kind':'execute','rawInput':{'command':'ls','commands':['rm a']}", FALSE },
    { "'kind':'execute','rawInput':{'command':'ls','cmd':'rm a'}", FALSE },
    { "'kind':'execute','rawInput':{'command':'cat','args':['/other/a']}", FALSE },
    { "'kind':'execute','rawInput':{'command':'ls','env':{'PATH':'.'}}", FALSE },
    { "'kind':'execute','rawInput':{'command':'git init x','directory':'/other'}", FALSE },
    { "'kind':'search','rawInput':{'command':'find . -delete','cwd':'/project'}", FALSE },
    { "'kind':'read','rawInput':{'command':'view','path':'a'}", TRUE },
    { "'kind':'edit','rawInput':{'path':'a','notebook_path':'/other/a'}", FALSE },
    { "'kind':'move','rawInput':{'path':'a','destination':'/other/a'}", FALSE },
    { "'kind':'fetch','title':'A page'", FALSE },
    { "'kind':'switch_mode'", FALSE },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    gboolean allows_all = i % 2;
    g_autoptr (TdadEventReader) reader
        = open_session (NULL, (TdadAcpRules){ .allows_all = allows_all }, "");

    g_test_message ("%s", cases[i / 2].call);
    hear_request (reader, cases[i / 2].call);
    assert_contains (sent->str,
                     allows_all || cases[i / 2].is_listed ? "'optionId':'yes'" : "'optionId':'no'");
  }
}

static void
test_reminders_end (void)
{
  g_autoptr (TdadEventReader) reader = open_session (NULL, (TdadAcpRules){ 0 }, "");
  guint id = 3;

  for (; id < 100 && !tdad_event_reader_get_transcript (reader)->turn_ended; id++) {
    hear_request (reader, "'kind':'fetch'");
    hear (reader, "'id':%u," ENDS ("end_turn"), id);
  }
  g_assert_cmpuint (id - 3, ==, 6);
}

static void
test_questions (void)
{
  g_autoptr (TdadEventReader) reader = open_session (NULL, (TdadAcpRules){ .asks_user = TRUE }, "");
  TdadAcpClient *client = tdad_event_reader_get_client (reader);
  TdadAcpPermissions *permissions = tdad_acp_client_get_permissions (client);

  for (guint i = 0; i < 3; i++)
    hear_request (reader, "'kind':'execute','rawInput':{'command':'rm a'}");
  tdad_acp_permissions_press (permissions, "your pasted text", 16);
  tdad_acp_permissions_press (permissions, "\r", 1);
  g_assert_cmpstr (sent->str, ==, "");

  tdad_acp_permissions_press (permissions, "n", 1);
  assert_contains (sent->str, "'optionId':'no'");
  tdad_acp_permissions_press (permissions, "Y", 1);
  assert_contains (sent->str, "'optionId':'yes'");
  g_assert_true (tdad_acp_permissions_need_user (permissions));

  g_assert_true (tdad_acp_client_cancel (client));
  assert_contains (sent->str, "'method':'session/cancel'");
  assert_contains (sent->str, "'outcome':'cancelled'");
  g_assert_false (tdad_acp_permissions_need_user (permissions));
}

static void
test_a_question_shows_all (void)
{
  static const struct {
    const char *call, *shown;
  } cases[] = {
    { "'kind':'edit','locations':[{'path':'/project/a'},{'path':'/other/b'}]", "/other/b" },
    { "'kind':'execute','rawInput':{'command':'rm a','cwd':'/other'}", "/other" },
    { "'kind':'execute','rawInput':{'command':'ls \\u001b]0; rm a; \\u0007'}", "rm a" },
    { "'kind':'execute','rawInput':{'command':'ls','commands':['rm a']}", "rm a" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadEventReader) reader
        = open_session (NULL, (TdadAcpRules){ .asks_user = TRUE }, "");

    hear_request (reader, cases[i].call);
    assert_contains (shown->str, "asks for permission");
    assert_contains (g_strrstr (shown->str, "asks for permission"), cases[i].shown);
  }
}

static void
test_nobody_is_left_waiting (void)
{
  g_autoptr (TdadEventReader) reader = open_session (NULL, (TdadAcpRules){ 0 }, "");
  g_autofree char *huge = g_strnfill (17UL * 1024 * 1024, 'x');

  hear (reader, "'id':7,'method':'fs/read_text_file','params':{'path':'/project/a'}");
  assert_contains (sent->str, "'id':7,'error':{'code':-32601");
  hear (reader, "'id':8,'method':'session/request_permission','params':{'a':'%s'}", huge);
  assert_contains (sent->str, "'id':8,'error':{'code':-32600");
  hear (reader, "'id':3,'result':{'a':'%s'}", huge);
  assert_contains (finish (reader)->reason, "too large");
}

int
main (int argc, char **argv)
{
  sent = g_string_new (NULL);
  shown = g_string_new (NULL);

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/acp/recordings", test_recordings);
  g_test_add_func ("/acp/lines", test_lines);
  g_test_add_func ("/acp/endings", test_endings);
  g_test_add_func ("/acp/error-as-words", test_error_as_words);
  g_test_add_func ("/acp/other-version", test_other_version);
  g_test_add_func ("/acp/model", test_model);
  g_test_add_func ("/acp/mode", test_mode);
  g_test_add_func ("/acp/rules", test_rules);
  g_test_add_func ("/acp/reminders-end", test_reminders_end);
  g_test_add_func ("/acp/questions", test_questions);
  g_test_add_func ("/acp/a-question-shows-all", test_a_question_shows_all);
  g_test_add_func ("/acp/nobody-is-left-waiting", test_nobody_is_left_waiting);
  return g_test_run ();
}
