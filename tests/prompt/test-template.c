#include "../support/scratch.h"
#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "prompt/tdad-template.h"

static char *
render (const char *text, GError **error)
{
  g_autofree char *json = g_strdelimit (
      g_strdup (
          "{'name': 'Ann', 'html': '<a & b>', 'tag': '{{name}}{{/if}}', 'zero': 0, 'two': 2,"
          " 'yes': true, 'no': false, 'blank': ' ', 'nothing': null, 'none': [],"
          " 'a': {'b': {'c': 'deep'}}, 'words': ['x', 'y'],"
          " 'list': [{'name': 'p', 'on': true, 'items': [1, 2]}, {'name': 'q', 'items': [3]}]}"),
      "'", '"');
  g_autoptr (JsonObject) variables = tdad_json_parse (json, NULL);

  return tdad_template_render ("my.md", text, variables, error);
}

static void
assert_renders (const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *output = render (text, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (output, ==, expected);
}

static void
assert_refused (const char *text, const char *message)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *output = render (text, &error);

  g_assert_null (output);
  g_assert_error (error, TDAD_ERROR, TDAD_ERROR_INVALID);
  assert_contains (error->message, message);
}

static void
test_values (void)
{
  assert_renders ("", "");
  assert_renders ("{{name}} {{ a.b.c }} {{two}} {{yes}} [{{nothing}}]", "Ann deep 2 true []");
  assert_renders ("{{html}} {{tag}}", "<a & b> {{name}}{{/if}}");
  assert_renders ("{{{name}}}", "{Ann}");
}

static void
test_unknown_tags_stay (void)
{
  const char *text = "{{who}} {{a.x}} {{name.x}} {{this}} {{@index}} {{}} {{.}} {{../}} {{#iffy}} "
                     "style={{ top: 1 }} {{name} {{\nname}} {{";

  assert_renders (text, text);
}

static void
test_conditions (void)
{
  assert_renders ("{{#if who}}1{{/if}}{{#if no}}2{{/if}}{{#if zero}}3{{/if}}{{#if blank}}4{{/if}}"
                  "{{#if none}}5{{/if}}{{#if nothing}}6{{/if}}",
                  "");
  assert_renders ("{{#if yes}}1{{/if}}{{#if two}}2{{/if}}{{#if a.b}}3{{/if}}{{#if list}}4{{/if}}",
                  "1234");
  assert_renders ("{{#if yes}}{{#if no}}a{{else}}b{{/if}}{{else}}c{{/if}}d", "bd");
  assert_renders ("{{#if no}}{{#if yes}}a{{else}}b{{/if}}{{else}}c{{/if}}d", "cd");
}

static void
test_loops (void)
{
  assert_renders ("{{#each words}}{{@index}}={{this}} {{/each}}", "1=x 2=y ");
  assert_renders ("{{#each list}}{{this.name}}{{#if this.on}}!{{else}}?{{/if}}{{/each}}", "p!q?");
  assert_renders ("{{#each list}}{{name}}{{../name}}{{two}}{{#if ../yes}};{{/if}}{{/each}}",
                  "pAnn2;qAnn2;");
  assert_renders ("{{#each list}}{{#each this.items}}{{../@index}}{{../this.name}}{{this}}"
                  "{{../../name}} {{/each}}{{/each}}",
                  "1p1Ann 1p2Ann 2q3Ann ");
  assert_renders ("{{#each none}}a{{else}}b{{/each}}{{#each name}}c{{/each}}{{../name}}", "bAnn");
}

static void
test_standalone_tags (void)
{
  assert_renders ("a\n  {{#if no}}\nb\n{{else}} \n{{#each words}}\n- {{this}}\n{{/each}}\n{{/if}}",
                  "a\n- x\n- y\n");
  assert_renders ("{{#if yes}}\r\na\r\n{{/if}}\r\nb", "a\r\nb");
  assert_renders ("a {{#if yes}}\nb{{/if}}\n{{nothing}}\n", "a \nb\n\n");
}

static void
test_unbalanced (void)
{
  assert_refused ("a\n\n{{#if yes}}\nb\n", "my.md:3: {{#if yes}}: this block is never closed");
  assert_refused ("a\n{{/each}}", "my.md:2: {{/each}}");
  assert_refused ("{{#if no}}\n{{#each list}}\n{{/if}}\n{{/each}}", "my.md:3: {{/if}}");
  assert_refused ("{{else}}", "my.md:1: {{else}}");
  assert_refused ("{{#if no}}{{else}}\n{{else}}{{/if}}", "my.md:2: {{else}}");
  assert_refused ("{{#if}}{{/if}}", "needs a variable");
}

static char *
nest (const char *open, const char *close, guint depth)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < depth * 2; i++)
    g_string_append (text, i < depth ? open : close);
  return g_string_free (text, FALSE);
}

static void
test_absurd_nesting (void)
{
  g_autofree char *deep = nest ("{{#if yes}}\n", "{{/if}}\n", 10000);
  g_autofree char *endless = nest ("{{#each words}}", "{{/each}}", 32);

  assert_refused (deep, "my.md:33: {{#if yes}}: blocks are nested too deeply");
  assert_refused (endless,
                  "my.md:1: {{#each words}}: the loops of this template produce too much text");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/template/values", test_values);
  g_test_add_func ("/template/unknown-tags-stay", test_unknown_tags_stay);
  g_test_add_func ("/template/conditions", test_conditions);
  g_test_add_func ("/template/loops", test_loops);
  g_test_add_func ("/template/standalone-tags", test_standalone_tags);
  g_test_add_func ("/template/unbalanced", test_unbalanced);
  g_test_add_func ("/template/absurd-nesting", test_absurd_nesting);
  return g_test_run ();
}
