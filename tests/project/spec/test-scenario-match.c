#include "project/spec/tdad-scenario-match.h"

#define S "\nScenario: "
#define ROWS "\nThen x\nExamples:\n"
#define WORKS S "It works" ROWS "|a|b|\n|1|2|\n|2|4|\n|3|6|\n"
#define ADD S "Add <n> to the cart" ROWS "|n|\n|1|\n|2|\n|10|\n"
#define SIGNS S "Balance > 0" S "Balance < 0" S "Balance = 0"
#define MINUS S "Quantity 1" S "Quantity -1"

/* Titles are joined by line breaks, and a repeat begins with `+`. Returns the gaps, joined by |. */
static char *
match (const char *text, const char *titles, GString *owners)
{
  g_autoptr (TdadGherkin) spec = tdad_gherkin_parse (text);
  g_auto (GStrv) list = g_strsplit (titles, "\n", -1);
  guint count = g_strv_length (list);
  g_autofree TdadScenarioTest *tests = g_new0 (TdadScenarioTest, count);

  g_assert_null (spec->problem);
  for (guint i = 0; i < count; i++)
    tests[i] = (TdadScenarioTest){ list[i] + (*list[i] == '+'), .is_repeat = *list[i] == '+' };

  g_autoptr (GPtrArray) gaps = tdad_scenarios_match (spec, tests, count);
  for (guint i = 0; owners != NULL && i < count; i++)
    g_string_append_printf (owners, tests[i].scenario == TDAD_NO_SCENARIO ? "-" : "%u",
                            tests[i].scenario);
  g_ptr_array_add (gaps, NULL);
  return g_strjoinv ("|", (GStrv)gaps->pdata);
}

static void
test_one_title (void)
{
  static const struct {
    const char *title, *scenario;
    gboolean matches;
  } cases[] = {
    { "Login › [UI-001] wrong PASSWORD!", "[UI] Wrong password", TRUE },
    { "[API-012] cant use an email twice", "Can't use an e-mail twice", TRUE },
    { "[UI-001] Log in", "[API] Log in", TRUE },
    { "Press Save", "Press [Save]", TRUE },
    { "Press Cancel", "Press [Save]", FALSE },
    { "Wrong name", "Wrong password", FALSE },
    { "Page 10", "Page 1", FALSE },
    { "Page 10, then page 1", "Page 1", TRUE },
    { "Page 1 2", "Page 12", FALSE },
    { "Takes 1000 items", "Takes 1,000 items", TRUE },
    { "Invalid name", "Valid name", FALSE },
    { "[UI-001] Something", "UI", FALSE },
    { "Wrong password › shows a hint", "Wrong password", TRUE },
    { "Add 3 red apples to the cart", "Add <count> <fruit> to the cart", TRUE },
    { "Add <count> to the cart", "Add <count> to the cart", TRUE },
    { "Add 3 to the list", "Add <count> to the cart", FALSE },
    { "Is 10px wide", "Is <n>px wide", TRUE },
    { "a or d", "a < b and c > d", FALSE },
    { "Balance < 0", "Balance > 0", FALSE },
    { "Costs €5", "Costs $5", FALSE },
    { "Costs 5", "Costs $5", TRUE },
    { "TestAddsTwoNumbers", "adds two numbers", TRUE },
    { "TestAdd/adds_two_numbers", "Adds two numbers", TRUE },
    { "testAUserGets2Items()", "A user gets 2 items", TRUE },
    { "TestHTTPServerStarts", "Server starts", TRUE },
    { "TestRounds15Up", "Rounds 1.5 up", TRUE },
    { "TestAddsTwoNumbers", "adds two number", FALSE },
    { "TestInvalidName", "Valid name", FALSE },
    { "test_terms_and_conditions", "Terms & conditions", TRUE },
    { "test_takes_10_percent_off", "Takes 10% off", TRUE },
    { "test_terms_and_conditions", "Terms, conditions", FALSE },
    { "test_creer_un_compte", "Créer un compte", TRUE },
    { "test_iptal_ışık", "İptal IŞIK", TRUE },
    { "[UI-001] НЕВЕРНЫЙ пароль", "Неверный пароль", TRUE },
    { "Неверный логин", "Неверный пароль", FALSE },
    { "STRASSE ändern", "Straße a\xcc\x88ndern", TRUE },
    { "用户登录成功。", "登录成功", TRUE },
    { "用户登录失败", "登录成功", FALSE },
    { "[UI-002] تسجيل الدخول", "تسجيل الدخول", TRUE },
    { "कम", "काम", FALSE },
    { "[UI-003] 🎉", "🎉", TRUE },
    { "Anything at all", "🎉", FALSE },
    { "half \xf0\x9f emoji", "emoji <", TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *spec = g_strconcat (S, cases[i].scenario, NULL);
    g_autofree char *gaps = match (spec, cases[i].title, NULL);

    if ((*gaps == '\0') != cases[i].matches) {
      g_test_message ("Wrong answer for “%s” and “%s”", cases[i].title, cases[i].scenario);
      g_test_fail ();
    }
  }
}

static void
test_each_needs_its_own (void)
{
  static const struct {
    const char *spec, *titles;
    const char *owners; /* each test's scenario */
    const char *gaps;
  } cases[] = {
    /* Rows of one name are counted. */
    { WORKS, "It works", "0", "It works (2 of 3 example rows)" },
    { WORKS, "It works: 1, 2\nIt works: 2, 4\nOther", "00-", "It works (1 of 3 example rows)" },
    { WORKS, "It works (a)\n+It works (b)\n+It works (c)", "000",
      "It works (2 of 3 example rows)" },
    { WORKS, "It works #1\nIt works #2\nIt works #3", "000", "" },
    { WORKS, "It works › 1\nIt works › 2\nIt works › 3", "000", "" },
    { WORKS, "TestItWorks\nTestItWorks/1\nTestItWorks/2", "000", "It works (1 of 3 example rows)" },
    { WORKS, "test_it_works[1-2]\ntest_it_works[2-4]\ntest_it_works[3-6]", "000", "" },

    /* Rows with their values in the name are told apart. */
    { ADD, "Add 10 to the cart\nAdd 2 to the cart\nAdd 1 to the cart", "000", "" },
    { ADD, "Add 1 to the cart\nAdd 1 to the cart, twice\nAdd 10 to the cart", "000",
      "Add 2 to the cart" },
    { ADD, "Add <n> to the cart", "0", "Add <n> to the cart (2 of 3 example rows)" },
    { ADD, "Add one to the cart\nAdd 2 to the cart\nAdd ten to the cart", "000", "" },
    { ADD, "test_add_to_the_cart[1]\ntest_add_to_the_cart[2]\ntest_add_to_the_cart[10]", "000",
      "" },
    { S "Gives <b>" ROWS "|a|b|\n|1|2|\n|1|1|\n", "test_gives[1-2]\ntest_gives[1-1]", "00", "" },
    { S "Rejects <x>" ROWS "|x|\n||\n|a|\n", "Rejects <x> #1\nRejects <x> #2", "00", "" },
    { S "<a> and <b>" ROWS "|a|b|\n|1|<|\n|1|>|\n", "1 and <\n1 and < again", "00", "1 and >" },
    { S "It works" S "<case>" ROWS "|case|\n|refund|\n", "It works\nOther", "0-", "refund" },
    { S "It works" S "<case>" ROWS "|case|\n|refund|\n", "refund\nIt works", "10", "" },
    { ADD S "Add nothing to the cart", "Add nothing to the cart", "1",
      "Add 1 to the cart|Add 2 to the cart|Add 10 to the cart" },

    /* One name, twice. */
    { S "Pay" S "Pay", "Pay", "0", "Pay (line 3; another scenario has the same name)" },
    { S "Pay" S "Pay", "Pay by card\nPay in cash", "01", "" },
    { S "[UI] Pay" S "[API] Pay", "[API-001] Pay\n[UI-001] Pay", "10", "" },
    { S "[UI] Pay" S "[API] Pay", "[UI-001] Pay\n[UI-002] Pay", "00", "[API] Pay" },
    { S "[UI] Pay" S "[API] Pay", "Pay by hand\nPay by request", "01", "" },

    /* Names that differ only in symbols. */
    { SIGNS, "Balance > 0", "0", "Balance < 0|Balance = 0" },
    { SIGNS, "Balance > 0\nBalance > 0, again\nBalance 0", "00-", "Balance < 0|Balance = 0" },
    { SIGNS, "Balance=0\nbalance <0\n[UI-001] Balance > 0", "210", "" },
    { SIGNS, "test_balance_above_0\ntest_balance_below_0\ntest_balance_is_0", "012", "" },
    { SIGNS, "TestBalance0", "0", "Balance < 0|Balance = 0" },
    { MINUS, "Quantity 1\nQuantity 1 again", "00", "Quantity -1" },
    { MINUS, "Quantity −1\nQuantity 1", "10", "" },
    { MINUS, "test_quantity_minus_1\ntest_quantity_1", "10", "" },
    { S "Runs C" S "Runs C++", "Runs C++\nRuns C++ too", "11", "Runs C" },
    { S "Takes 1.5" S "Takes 15", "Takes 15\nTakes 1.5", "10", "" },

    /* One title, several names. */
    { S "Log in" S "Log in fails", "Log in fails\nLog in fails again", "11", "Log in" },
    { S "Adds" S "Subtracts", "Adds and subtracts", "1", "Adds" },
    { S "The whole login" S "Wrong", "The whole login › Wrong", "1", "The whole login" },
    { S "The whole login" S "Wrong", "The whole login › Wrong\nThe whole login › The whole login",
      "10", "" },

    /* No name. */
    { S "Pay" S "[UI]", "Pay\nPay again", "00", "the scenario on line 3" },
    { S "Pay" S, "Anything at all\nPay", "10", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) owners = g_string_new (NULL);
    g_autofree char *gaps = match (cases[i].spec, cases[i].titles, owners);

    if (!g_str_equal (gaps, cases[i].gaps) || !g_str_equal (owners->str, cases[i].owners)) {
      g_test_message ("“%s” gives %s, and the gaps “%s”", cases[i].titles, owners->str, gaps);
      g_test_fail ();
    }
  }
}

static void
test_long_name (void)
{
  g_autoptr (GString) spec = g_string_new (S);

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (spec, "word%u ", i);

  g_autofree char *title = g_strndup (spec->str + strlen (S), 400);
  g_autofree char *gaps = match (spec->str, title, NULL);
  g_assert_cmpstr (gaps, ==, "");
}

/* To compare every pair of these would not end before the test's timeout. */
static void
test_thousands (void)
{
  g_autoptr (GString) spec = g_string_new (NULL);
  g_autoptr (GString) titles = g_string_new ("First");
  const guint count = 3000;

  for (guint i = 0; i < count; i++)
    g_string_append_printf (spec, S "Order %u ships" S "Pay <n> for %u" ROWS "|n|\n|1|\n", i, i);
  for (guint i = count; i-- > 0;)
    g_string_append_printf (titles,
                            i == 77 ? "\nPay 1 for %u" : "\nPay one for %1$u\nOrder %1$u ships", i);

  g_autofree char *gaps = match (spec->str, titles->str, NULL);
  g_assert_cmpstr (gaps, ==, "Order 77 ships");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scenario-match/one-title", test_one_title);
  g_test_add_func ("/scenario-match/each-needs-its-own", test_each_needs_its_own);
  g_test_add_func ("/scenario-match/long-name", test_long_name);
  g_test_add_func ("/scenario-match/thousands", test_thousands);
  return g_test_run ();
}
