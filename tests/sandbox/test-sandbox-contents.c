#include "../support/scratch.h"
#include "git/tdad-git-config.h"
#include "sandbox/tdad-package-caches.h"
#include "sandbox/tdad-project-ports.h"
#include "sandbox/tdad-sandbox-support.h"
#include "sandbox/tdad-secret-variables.h"

static void
test_secret_variables (void)
{
  static const struct {
    const char *name, *value;
    gboolean is_secret;
  } cases[] = {
    { "GITHUB_TOKEN", "x", TRUE },
    { "AWS_SECRET_ACCESS_KEY", "x", TRUE },
    { "PGPASSWORD", "x", TRUE },
    { "npm_config__authToken", "x", TRUE },
    { "DATABASE_URL", "postgres://me:made-up@db.invalid/shop", TRUE },
    { "DATABASE_URL", "postgres://localhost/shop", FALSE },
    { "HTTPS_PROXY", "http://me:made-up@proxy.invalid", FALSE },
    { "PWD", "/home/me", FALSE },
    { "XDG_SESSION_ID", "2", FALSE },
    { "MAX_THINKING_TOKENS", "9", FALSE },
    { "GIT_CONFIG_KEY_0", "user.name", FALSE },
    { "LS_COLORS", "di=01;34:*.key=00", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].name);
    g_assert_cmpint (tdad_variable_is_secret (cases[i].name, cases[i].value), ==,
                     cases[i].is_secret);
  }
}

static void
test_settings_lose_their_secrets (void)
{
  static const char *const cases[][2] = {
    { "registry=https://r.invalid/\n//r.invalid/:_authToken=s\nfund=false\n",
      "registry=https://r.invalid/\nfund=false\n" },
    { "_auth = s\r\n//r.invalid/:_password=s\r\nalways-auth=true\r\n", "always-auth=true\r\n" },
    { "npmScopes:\n  a:\n    npmAuthToken: s\n    npmAlwaysAuth: true\n",
      "npmScopes:\n  a:\n    npmAlwaysAuth: true\n" },
    { "index-url = https://me:s@r.invalid/simple\n", "index-url = https://r.invalid/simple\n" },
    { "[registry]\ntoken = \"s\"\n", "[registry]\n" },
    { "a = { url = \"u\", token = \"s\" }\n", "a = { url = \"u\" }\n" },
    { "a = { token = \"s\", url = \"u\" }\n", "a = { url = \"u\" }\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *stripped = tdad_package_settings_strip (cases[i][0]);

    g_assert_cmpstr (stripped, ==, cases[i][1]);
  }
}

static void
test_git_settings (void)
{
  static const char listing[]
      = "global\0user.name\nMe \"M\" \\ M\0global\0credential.helper\nstore\0"
        "local\0remote.my.hub.url\nhttps://me:s@hub.invalid/a\0"
        "local\0http.https://hub.invalid/.extraheader\ns\0"
        "local\0core.worktree\n/x\0local\0commit.gpgsign\ntrue\0"
        "local\0secrets.patterns\nA\0local\0hub.token\ns\0"
        "local\0core.hookspath\n/hooks\0local\0core.filemode\0"
        "local\0nodot\na.b\0command\0gc.auto\n0";
  g_autoptr (GBytes) bytes = g_bytes_new_static (listing, sizeof listing);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *global = tdad_git_config_rewrite (bytes, TRUE, files);
  g_autofree char *local = tdad_git_config_rewrite (bytes, FALSE, files);

  g_assert_cmpstr (global, ==, "[user]\nname = \"Me \\\"M\\\" \\\\ M\"\n");
  g_assert_cmpstr (
      local, ==,
      "[remote \"my.hub\"]\nurl = \"https://hub.invalid/a\"\n"
      "[secrets]\npatterns = \"A\"\n[core]\nhookspath = \"/hooks\"\n[core]\nfilemode\n");
  g_assert_cmpuint (files->len, ==, 1);
  g_assert_cmpstr (files->pdata[0], ==, "/hooks");
}

static void
test_git_settings_that_are_cut_off (void)
{
  static const char whole[] = "local\0a.b\nc\0local\0d.e\nf";

  for (gsize size = 0; size < sizeof whole; size++) {
    g_autoptr (GBytes) listing = g_bytes_new (whole, size);
    g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
    g_autofree char *config = tdad_git_config_rewrite (listing, FALSE, files);

    g_assert_cmpstr (config, ==, size < sizeof "local\0a.b\nc" ? "" : "[a]\nb = \"c\"\n");
  }
}

static void
test_named_services (void)
{
  static const struct {
    const char *name, *value;
    guint port;
  } cases[] = {
    { "DATABASE_URL", "postgres://me@localhost:6543/shop", 6543 },
    { "ANYTHING", "amqp://127.0.0.1:5673", 5673 },
    { "DB_PORT", "3307", 3307 },
    { "S3_ENDPOINT", "http://localhost:9000", 9000 },
    { "https_proxy", "http://127.0.0.1:3128", 3128 },
    { "PORT", "3000", 0 },
    { "API_URL", "http://localhost:4000", 0 },
    { "DATABASE_URL", "postgres://db.invalid:6543/shop", 0 },
    { "DB_PORT", "99999", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpuint (tdad_project_ports_find_service (cases[i].name, cases[i].value), ==,
                      cases[i].port);
}

static void
test_ports_that_are_passed_in (void)
{
  static const struct {
    guint port;
    gboolean is_listening, for_tests, for_agent;
  } cases[] = {
    { 3211, TRUE, FALSE, FALSE }, /* the app's */
    { 9200, TRUE, FALSE, FALSE }, /* the app's too, though a service often has it */
    { 5432, TRUE, TRUE, TRUE },   { 6379, FALSE, FALSE, FALSE },
    { 4444, TRUE, TRUE, TRUE },  /* of an image */
    { 8080, TRUE, FALSE, TRUE }, /* of a container that is built */
    { 7000, FALSE, TRUE, TRUE }, /* asked for */
  };
  g_autoptr (GHashTable) listening = g_hash_table_new (NULL, NULL);

  scratch_write_json (".tdad/config.json", "{'sandbox': {'ports': [7000]}}");
  scratch_write (
      "playwright.config.js",
      "module.exports = { webServer: [{ port: 3211 }, { url: 'http://localhost:9200' }],\n"
      "  metadata: { db: 'postgres://localhost:5432/shop' } };");
  scratch_write ("compose.yaml",
                 "services:\n  # Ours\n  web:\n    build: .\n    ports:\n      - 8080:80\n"
                 "  grid:\n    image: grid\n    ports: [\"127.0.0.1:4444:4444\"]\n");

  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_autoptr (TdadProjectPorts) ports = tdad_project_ports_new (project);
  g_assert_cmpint (ports->address, ==, TDAD_ADDRESS_FIXED);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (cases[i].is_listening)
      g_hash_table_add (listening, GUINT_TO_POINTER (cases[i].port));

  g_autoptr (GHashTable) of_tests = tdad_project_ports_choose (ports, listening, FALSE);
  g_autoptr (GHashTable) of_agent = tdad_project_ports_choose (ports, listening, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%u", cases[i].port);
    g_assert_cmpint (g_hash_table_contains (of_tests, GUINT_TO_POINTER (cases[i].port)), ==,
                     cases[i].for_tests);
    g_assert_cmpint (g_hash_table_contains (of_agent, GUINT_TO_POINTER (cases[i].port)), ==,
                     cases[i].for_agent);
  }
}

static void
test_each_system_gets_its_remedy (void)
{
  static const struct {
    TdadSystemFacts facts;
    const char *remedy;
  } cases[] = {
    { { .os_release = "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n" }, "apt install" },
    { { .os_release = "ID=fedora\n" }, "dnf install" },
    { { .os_release = "ID=other\n" }, "packages bubblewrap" },
    { { .is_installed = TRUE, .has_apparmor_limit = TRUE }, "apparmor_parser" },
    { { .is_installed = TRUE, .is_container = TRUE }, "--security-opt" },
    { { .is_installed = TRUE }, "max_user_namespaces" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *remedy = tdad_sandbox_describe_remedy (&cases[i].facts);

    assert_contains (remedy, cases[i].remedy);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sandbox/secret-variables", test_secret_variables);
  g_test_add_func ("/sandbox/package-settings", test_settings_lose_their_secrets);
  g_test_add_func ("/sandbox/git-settings", test_git_settings);
  g_test_add_func ("/sandbox/git-settings-cut-off", test_git_settings_that_are_cut_off);
  g_test_add_func ("/sandbox/named-services", test_named_services);
  g_test_add_func ("/sandbox/ports", test_ports_that_are_passed_in);
  g_test_add_func ("/sandbox/remedies", test_each_system_gets_its_remedy);
  return g_test_run ();
}
