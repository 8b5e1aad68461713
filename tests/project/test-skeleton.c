#include "project/tdad-skeleton.h"

#define TODO "\n  # TODO: Add more scenarios based on requirements\n"
#define OUR_STEPS                                                                                  \
  "    Given a starting point\n    When something happens\n    Then a result can be seen\n"
#define OUR_SPEC "Feature: Pay\n  # Bills.\n\n  Scenario: The first behaviour\n" OUR_STEPS TODO
#define EXTENSION_SPEC                                                                             \
  "Feature: Pay\n\n  Bills.\n\n  Scenario: Pay - Happy Path\n\tGiven the preconditions are met\n"  \
  "\tWhen the user performs the action\n\tThen the expected outcome should occur\n" TODO
#define LATE_FEES "  Scenario: Late fees\n    Then a fee is added\n"
#define FIRST_TEST                                                                                 \
  "const { describe, it } = require('node:test');\ndescribe('Pay it (now)', () => {\n"             \
  "  it('one test for each scenario', () => {\n    throw new Error('Test not implemented yet');\n" \
  "  });\n});\n"
#define FORMATTED_TEST                                                                             \
  "import {\n  test,\n  expect,\n} from \"../../../tdad-fixtures.js\"\n"                           \
  "test.describe(\"Pay\", () => {\n  test(\"should complete pay workflow\", async ({\n    page,\n" \
  "    tdadTrace,\n  }) => {\n    // TODO: Implement test steps here\n    throw new Error(\n"      \
  "      \"Test not implemented yet\",\n    )\n  })\n})\n"
#define PYTHON_TEST                                                                                \
  "# Pay\n\n\ndef test_one_for_each_scenario():\n"                                                 \
  "    raise NotImplementedError('Test not implemented yet')\n"
#define ACTION(body)                                                                               \
  "export async function performPayAction(page, context = {}) {\n" body                            \
  "  return { success: false, errorMessage: 'performPayAction is not implemented yet' };\n}\n"

/* What a test expects of a file that counts as written. */
#define WRITTEN NULL

static const struct {
  TdadFeatureFile role;
  const char *text;
  const char *typed;
} cases[] = {
  { TDAD_FILE_SPEC, OUR_SPEC, "" },
  { TDAD_FILE_SPEC, EXTENSION_SPEC, "" },
  { TDAD_FILE_SPEC, OUR_SPEC "  # Mind leap years\n", "# Mind leap years" },
  { TDAD_FILE_SPEC, "Feature: Pay\n  Scenario: Refunds\n" OUR_STEPS TODO, "Scenario: Refunds" },
  { TDAD_FILE_SPEC, OUR_SPEC LATE_FEES, WRITTEN },
  { TDAD_FILE_SPEC, LATE_FEES OUR_SPEC, WRITTEN },
  { TDAD_FILE_SPEC, EXTENSION_SPEC LATE_FEES, WRITTEN },
  { TDAD_FILE_SPEC, "Feature: Pay\n" LATE_FEES TODO, WRITTEN },
  { TDAD_FILE_TEST, FIRST_TEST, "" },
  { TDAD_FILE_TEST, FORMATTED_TEST, "" },
  { TDAD_FILE_TEST, PYTHON_TEST, "" },
  { TDAD_FILE_TEST, FIRST_TEST "// it('rounds')\n", "// it('rounds')" },
  { TDAD_FILE_TEST, "import pay from './pay.js';\n" FIRST_TEST, "import pay from './pay.js';" },
  { TDAD_FILE_TEST, FIRST_TEST "it('rounds', () => {});\n", WRITTEN },
  { TDAD_FILE_TEST, PYTHON_TEST "def test_rounds():\n    assert pay()\n", WRITTEN },
  { TDAD_FILE_TEST, "it('a', () => {\n// throw new Error('Test not implemented yet')\n});",
    WRITTEN },
  { TDAD_FILE_ACTION, ACTION (""), "" },
  { TDAD_FILE_ACTION, ACTION ("  // await the bank\n"), "// await the bank" },
  { TDAD_FILE_ACTION, ACTION ("  await page.goto('/');\n"), WRITTEN },
  { TDAD_FILE_ACTION, "function a(p) { return p.getByText('not implemented yet'); }", WRITTEN },
};

static void
test_tells_what_was_typed (void)
{
  const TdadNode feature = { .title = (char *)"Pay", .description = (char *)"Bills." };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) lines = tdad_skeleton_list_typed (&feature, cases[i].text);

    g_ptr_array_add (lines, NULL);
    g_autofree char *typed = tdad_skeleton_is_unwritten (&feature, cases[i].role, cases[i].text)
                                 ? g_strjoinv ("\n", (GStrv)lines->pdata)
                                 : WRITTEN;
    g_test_message ("case %u", i);
    g_assert_cmpstr (typed, ==, cases[i].typed);
  }
}

static void
test_strips_only_placeholders (void)
{
  g_autofree char *spec = tdad_skeleton_strip_spec (OUR_SPEC LATE_FEES);

  g_assert_cmpstr (spec, ==, "Feature: Pay\n  # Bills.\n\n" LATE_FEES);

  g_autoptr (TdadGherkin) gherkin = tdad_skeleton_parse_spec (OUR_SPEC LATE_FEES);
  g_assert_cmpuint (gherkin->scenarios->len, ==, 1);
  g_assert_cmpuint (((TdadScenario *)gherkin->scenarios->pdata[0])->line, ==, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/skeleton/tells-what-was-typed", test_tells_what_was_typed);
  g_test_add_func ("/skeleton/strips-only-placeholders", test_strips_only_placeholders);
  return g_test_run ();
}
