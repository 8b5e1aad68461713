#include "../support/scratch.h"
#include "chat/tdad-chat-answer.h"
#include "chat/tdad-chat-bounds.h"
#include "chat/tdad-chat-fault.h"
#include "chat/tdad-chat-secrets.h"

/* `path=text;` for each file, or the error. */
static char *
describe (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, &error);
  GString *found = g_string_new (answer == NULL ? error->message : "");

  for (guint i = 0; answer != NULL && i < answer->files->len; i++) {
    const TdadChatFile *file = answer->files->pdata[i];
    g_string_append_printf (found, "%s=%s;", file->path, file->text);
  }
  return g_string_free (found, FALSE);
}

static void
test_labels (void)
{
  static const char *const answers[] = {
    "FILE: src/a.js\n````js\nx\n````\n",
    "\uFEFFFILE: src/a.js \r\n\r\n```js\r\nx\r\n```  \r\n",
    "DONE: it works\n\nFILES: `./src/a.js`\n\n**File:** `src/a.js`\n```\nx\n```",
    "### 1. `src/a.js` (new)\n\n```js\nx\n```\nRun `src/a.js`:\n```sh\nnode src/a.js\n```",
    "### Node.js\n```bash\nnpm i\n```\n**src/a.js**:\n~~~\nx\n~~~",
    "### Node.js\n```\nnpm i\n```\nFILE: src/a.js\n```js\nx\n```",
    "FILE: src/a.js\n```js\nx\n```\nRun this:\n```\nnpm install\n```",
    ("FILE: src/a.js\n````\nx\n````\n````\n# first\n$ npm i \\\n  b\n````\n"
     "Then:\n````\nCI=1 make\n````"),
    "1. src/a.js\n   ```js\n   x\n   ```",
    "Here:\n```js src/a.js\nx\n```",
    "```js:src/a.js\nx\n```",
    "```js title=\"src/a.js\"\nx\n```",
    "```js\n// src/a.js\nx\n```",
    "```js\n/* File: src/a.js */\nx\n```",
  };

  for (guint i = 0; i < G_N_ELEMENTS (answers); i++) {
    g_autofree char *found = describe (answers[i]);
    g_assert_cmpstr (found, ==, "src/a.js=x\n;");
  }
}

static void
test_contents (void)
{
  static const char *const cases[][2] = {
    { "FILE: app/(shop)/my page.js\n```\nx\n```", "app/(shop)/my page.js=x\n;" },
    { "### pkg/__init__.py\n```\n```\n__init__.py\n```\n```", "pkg/__init__.py=;__init__.py=;" },
    { "FILE: a.md\n````\n```\nx\n```\n````", "a.md=```\nx\n```\n;" },
    { "FILE: a.md\n```md\n```sh\nx\n```\n```\nFILE: b\n```\ny\n```",
      "a.md=```sh\nx\n```\n;b=y\n;" },
    { "FILE: a.feature\n```\n  ```json\n  {}\n  ```\n```", "a.feature=  ```json\n  {}\n  ```\n;" },
    { "FILES: a/test\\_b.py\nFILE: a/test\\_b.py\n```\nx\n```", "a/test_b.py=x\n;" },
    { "FILE: app/\\[id]/a.js\n```\nx\n```", "app/[id]/a.js=x\n;" },
    { "FILE: src\\pages\\_app.js\n```\nx\n```", "src\\pages\\_app.js=x\n;" },
    { "FILES: a (new, small), (b)/c.\nFILE: a\n```\n```\nFILE: (b)/c\n```\n```", "a=;(b)/c=;" },
    { "FILE: a.js\n```\nx\n```\n```\n// b.js\ny\n```", "a.js=x\n;b.js=y\n;" },
    { "FILES: a.md, b.js\n## a.md\n```\nx\n```\n## b.js\n```\ny\n```", "a.md=x\n;b.js=y\n;" },
    { "FILE: a.js\n```\n/* x */\nf('**/*')\n```", "a.js=/* x */\nf('**/*')\n;" },
    { "FILE: a.diff\n```diff\n@@ -1 +1 @@\n```", "a.diff=@@ -1 +1 @@\n;" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *found = describe (cases[i][0]);
    g_assert_cmpstr (found, ==, cases[i][1]);
  }
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "has no file" },
    { "Do it.\n- `STUCK: <why>`: say so\nFILE: a\n```\n```", "this is the prompt" },
    { "Try this:\n```js\nx\n```", "has no file" },
    { "FILE: a.js\n```js\nx\n```\nFILE: b.js\n```js\nfunction", "cut off in b.js" },
    { "FILE: a.js\n````js\nx\n```", "cut off in a.js" },
    { "FILE: a.js\n```js\nx\n```\nFILE: b.js\n", "cut off in b.js" },
    { "FILE: a.js\n```js\nx\nFILE: b.js\n```js\ny\n```", "cut off in a.js" },
    { "FILE: a.md\n```md\nx\nFILE: b.js\n```js\ny\n```", "cut off in a.md" },
    { "FILES: a.js, b.js\nFILE: a.js\n```js\nx\n```\n", "announces b.js" },
    { "FILE: a.md\n```md\nRun\n```\nnpm i\n```\nEnd\n```", "unclear where a.md ends" },
    { "FILE: a.md\n```\nSee\n```\nindex.js\n```\nEnd\n```", "unclear where a.md ends" },
    { "FILE: a.sh\n```\ncat <<E\n```\nx\n```\nE\n```", "unclear where a.sh ends" },
    { "FILE: a.txt\n````\nSee\n````\nx\n````\nEnd\n````", "unclear where a.txt ends" },
    { "FILE: a.py\n```python\n\"\"\"Use:\n```\nf()", "unclear where a.py ends" },
    { "FILE: a.js\n```js\n/* Use:\n```\nf()\n```js\n*/\n```", "unclear where a.js ends" },
    { "FILE: a.md\n```\nSee\n```\nx\n```\nnpm runs it\n```", "unclear where a.md ends" },
    { "FILE: a.js\n```\nx\n```\nAnd:\n```\nnode = next;\n```", "unclear where a.js ends" },
    { "FILE: a.js\n```\nx\n```\nAnd:\n```\n#!/bin/sh\nnpm i\n```", "unclear where a.js ends" },
    { "FILE: a.js\n```\nx\n```\n```\nnpm i\n```\n```\nf();\n```", "unclear where a.js ends" },
    { "FILE: a.js\n```\nx\n```\nRun:\n```\nnpm i", "unclear where a.js ends" },
    { "FILES: a.js, b.sh\nFILE: a.js\n```\nx\n```\n```\nnpm i\n```", "announces b.sh" },
    { "FILE: a.js\n```diff\n-x\n+y\n```", "holds a diff" },
    { "FILE: a.js\n```\n<<<<<<< SEARCH\nx\n```", "holds a diff" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *found = describe (cases[i][0]);
    assert_contains (found, cases[i][1]);
  }
}

static gboolean
has_reply (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadChatAnswer) answer = tdad_chat_answer_parse (text, &error);
  g_autofree char *reply = tdad_chat_fault_dup_reply (error);

  return reply != NULL;
}

static void
test_replies (void)
{
  g_assert_true (has_reply ("FILE: a.js\n```\nx"));
  g_assert_true (has_reply ("Try:\n```\nx\n```"));
  g_assert_false (has_reply ("FILE: a.js\nx\nCopied without backticks"));
  g_assert_false (has_reply ("Do it.\n- `STUCK: <why>`: say so"));
}

static void
test_files_that_run (void)
{
  static const char *const running[] = { ".husky/pre-commit",
                                         ".claude/settings.json",
                                         "web/.vscode/tasks.json",
                                         ".mcp.json",
                                         ".github/workflows/a.yml",
                                         ".envrc",
                                         ".npmrc",
                                         ".new-tool/hooks.json",
                                         "hooks/pre-push",
                                         "Lefthook.yml",
                                         "src/sitecustomize.py",
                                         ".tdad/workflows/.claude/settings.json" };
  static const char *const harmless[]
      = { "src/a.js", ".gitignore", "web/.env.example", "Makefile", ".tdad/workflows/a/a.feature" };
  const char *hook = "{\"scripts\": {\"postinstall\": \"x\"}}";

  for (guint i = 0; i < G_N_ELEMENTS (running); i++)
    g_assert_cmpstr (tdad_chat_file_may_run (running[i], NULL, "") ? NULL : running[i], ==, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (harmless); i++)
    g_assert_cmpstr (tdad_chat_file_may_run (harmless[i], NULL, "") ? harmless[i] : NULL, ==, NULL);
  g_assert_true (tdad_chat_file_may_run ("web/package.json", "{}", hook));
  g_assert_false (tdad_chat_file_may_run ("package.json", hook, hook));
  g_assert_false (tdad_chat_file_may_run ("package.json", NULL, "{\"scripts\": {\"dev\": \"x\"}}"));
}

static gboolean
is_whole (const char *path, const char *line, const char *before)
{
  g_autofree char *text = g_strconcat ("first\n  ", line, "\nlast\n", NULL);

  return tdad_chat_file_check_whole (&(TdadChatFile){ (char *)path, text }, before, NULL);
}

static void
test_elisions (void)
{
  static const char *const elisions[] = {
    "// rest unchanged",
    "// ... existing code ...",
    "// ...",
    "...",
    "/* … */",
    "# The rest of the file stays the same.",
    "{/* existing imports */}",
    "<!-- rest of the HTML unchanged -->",
    "// (previous routes here)",
    "// same as before",
    "// keep existing handlers",
    "// other tests omitted for brevity",
    "[rest of file unchanged]",
    "function add() { /* unchanged */",
    "function add() { /* unchanged */ }",
    "// ...rest of your code",
    "// Rest of the code remains unchanged",
    "// everything else is unchanged",
    "// the add and remove functions remain unchanged",
  };
  static const char *const code[] = {
    "...rest,",
    "const { a, ...rest } = b;",
    "// Returns the list unchanged if it is sorted.",
    "// The rest of the line is the name.",
    "console.log('Loading...');",
    "rest",
    "unchanged,",
    "// Existing users keep their plan.",
    "// Waiting...",
    "status = 'unchanged'",
    "Then the total remains unchanged",
    "// Other routes",
  };
  g_autofree char *longer = g_strnfill (200, 'x');

  for (guint i = 0; i < G_N_ELEMENTS (elisions); i++) {
    g_assert_cmpstr (is_whole ("a.js", elisions[i], "old") ? elisions[i] : NULL, ==, NULL);
    g_assert_true (is_whole ("a.js", elisions[i], elisions[i]));
  }
  for (guint i = 0; i < G_N_ELEMENTS (code); i++)
    g_assert_cmpstr (is_whole ("a.js", code[i], "old") ? NULL : code[i], ==, NULL);
  g_assert_true (is_whole ("a.js", "// existing routes", "first\r\n\r\nlast\r\n"));
  g_assert_false (is_whole ("a.js", "// existing routes", "first\nroute\nlast\n"));
  g_assert_false (is_whole ("a.js", "// ... more routes", "first\nlast\n"));
  g_assert_true (is_whole ("a.js", "// Logout is unchanged from yours", "old"));
  g_assert_false (is_whole ("a.js", "// Logout is unchanged from yours", longer));
  g_assert_true (is_whole ("a.py", "...", NULL));
  g_assert_false (is_whole ("a.py", "...", "def a_longer_body():\n  return 1\n"));
  g_assert_true (is_whole ("a.md", "# Existing code", NULL));
  g_assert_false (is_whole ("a.md", "*(rest of the document unchanged)*", NULL));
}

static void
test_unmasking (void)
{
  const char *before = "a = { token: 'one' };\r\na = { token: 'two' };\r\nsecret = 'three';\r\n";
  g_autoptr (TdadMask) mask = tdad_mask_new (scratch_root ());
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_chat_unmask (
      mask, "a.js",
      "  secret = '[masked]';\na = { token: '[masked]' };\na = { token: '[masked]' };", before,
      NULL);

  g_assert_cmpstr (text, ==, "  secret = 'three';\na = { token: 'one' };\na = { token: 'two' };");
  g_assert_null (tdad_chat_unmask (mask, "a.js", "a = { token: '[masked]' };", before, NULL));
  g_assert_null (tdad_chat_unmask (mask, "a.js", "\nkey = '[masked]';", before, &error));
  assert_contains (error->message, "a.js: line 2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/chat-answer/labels", test_labels);
  g_test_add_func ("/chat-answer/contents", test_contents);
  g_test_add_func ("/chat-answer/refusals", test_refusals);
  g_test_add_func ("/chat-answer/replies", test_replies);
  g_test_add_func ("/chat-answer/files-that-run", test_files_that_run);
  g_test_add_func ("/chat-answer/elisions", test_elisions);
  g_test_add_func ("/chat-answer/unmasking", test_unmasking);
  return g_test_run ();
}
