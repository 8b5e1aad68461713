#include "base/tdad-secrets.h"

/* In parts, so that no scanner takes this file for a leak. */
#define BEGIN                                                                                      \
  "-----BEGIN RSA PRIVATE"                                                                         \
  " KEY-----"
#define RANDOM "q7Lm2Zr9Tb4Vw8Kd1Hs6"
#define NONE (-1)

static const char *const env
    = "PAY_SECRET=correct-horse-battery\nAPP_NAME=Storefront\n"
      "DATABASE_URL=\"postgres://shop:Tr0ub4dor3x@db.internal/shop\"\n"
      "MAPS=" RANDOM "z\nNEXT_PUBLIC_KEY=shown-to-everyone\n"
      "ADMIN_PASSWORD=password123\nTOKEN_URL=https://auth.internal/token\n";

static const struct {
  const char *text;
  int kind;
  guint line;
} cases[] = {
  { BEGIN "\n" RANDOM "\n", TDAD_SECRET_PRIVATE_KEY, 1 },
  { "{\n\"key\": \"" BEGIN "\\n" RANDOM "\\n\"}", TDAD_SECRET_PRIVATE_KEY, 2 },
  { BEGIN "\r\nProc-Type: 4,ENCRYPTED\r\n\r\n" RANDOM, TDAD_SECRET_PRIVATE_KEY, 1 },
  { "\n\npay('sk_live_" RANDOM "')", TDAD_SECRET_TOKEN, 3 },
  { "//host/:_authToken=npm_" RANDOM, TDAD_SECRET_TOKEN, 1 },
  { "key: sk-ant-api03-" RANDOM, TDAD_SECRET_TOKEN, 1 },
  { "id = AKIA"
    "Q7LM2ZR9TB4VW8KD",
    TDAD_SECRET_TOKEN, 1 },
  { "a\nsign('correct-horse-battery')", TDAD_SECRET_ENV_VALUE, 2 },
  { "connect({ password: 'Tr0ub4dor3x' })", TDAD_SECRET_ENV_VALUE, 1 },
  { "load('" RANDOM "z')", TDAD_SECRET_ENV_VALUE, 1 },
  { "# mine\r\nPORT=1\r\nexport TOKEN=made-up\r\n", TDAD_SECRET_ENV_FILE, 3 },

  { "if (text.startsWith('" BEGIN "')) parsePrivateKeyText();", NONE, 0 },
  { "const key = '" BEGIN "\\nnot a key\\n';", NONE, 0 },
  { "login({ password: 'hunter2hunter2', token: 'abc' }, 'password123');", NONE, 0 },
  { "ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx AKIAIOSFODNN7EXAMPLE", NONE, 0 },
  { "<div class='sk-fading-circle-1-large-and-slow'>", NONE, 0 },
  { "Storefront shown-to-everyone https://auth.internal/token", NONE, 0 },
  { "VERSION=1.2\nCHECKSUM=" RANDOM "\n", NONE, 0 },
  { "API_TOKEN=\nPAY_SECRET=your-secret-here\n", NONE, 0 },
  { "", NONE, 0 },
};

static void
test_finds_only_real_secrets (void)
{
  g_autoptr (TdadSecretFinder) finder = tdad_secret_finder_new ();

  tdad_secret_finder_add_env (finder, env);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) found = tdad_secret_finder_find (finder, cases[i].text);
    const TdadSecret *first = found->len > 0 ? found->pdata[0] : NULL;

    g_test_message ("case %u", i);
    g_assert_cmpint (first != NULL ? (int)first->kind : NONE, ==, cases[i].kind);
    g_assert_cmpuint (first != NULL ? first->line : 0, ==, cases[i].line);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/secrets/finds-only-real-secrets", test_finds_only_real_secrets);
  return g_test_run ();
}
