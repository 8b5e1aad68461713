#include "forge/tdad-forge-address.h"

static void
test_parse (void)
{
  static const struct {
    const char *url, *host, *path;
    gboolean is_ssh;
  } cases[] = {
    { "https://github.com/acme/shop.git", "github.com", "acme/shop", FALSE },
    { "https://me:p@ss@git.example.com:8443/acme/shop/", "git.example.com", "acme/shop", FALSE },
    { "git@github.com:acme/shop.js.git", "github.com", "acme/shop.js", TRUE },
    { "work:acme/shop", "work", "acme/shop", TRUE },
    { "ssh://git@gitlab.com:22/acme/team/shop.git", "gitlab.com", "acme/team/shop", TRUE },
    { .url = "/srv/git/acme/shop.git" },
    { .url = "../a:b/c" },
    { .url = "file:///srv/acme/shop" },
    { .url = "-oProxyCommand=x:acme/shop" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (TdadForgeAddress) address = { 0 };

    g_assert_cmpint (tdad_forge_address_parse (&address, cases[i].url), ==, cases[i].host != NULL);
    g_assert_cmpstr (address.host, ==, cases[i].host);
    g_assert_cmpstr (address.path, ==, cases[i].path);
    g_assert_cmpint (address.is_ssh, ==, cases[i].is_ssh);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/forge-address/parse", test_parse);
  return g_test_run ();
}
