#include "workspace/tdad-env-databases.h"
#include "workspace/worktree/tdad-generators.h"

static void
test_database_hosts (void)
{
  static const struct {
    const char *variable, *value, *host;
  } cases[] = {
    { "DATABASE_URL", "postgres://me:p@ss/w@DB.example.invalid:5432/shop", "db.example.invalid" },
    { "STORE", "mongodb+srv://a.example.invalid/shop", "a.example.invalid" },
    { "SOURCE", "jdbc:mysql://10.0.0.7:3306/shop", "10.0.0.7" },
    { "CACHE", "rediss://[2001:db8::1]:6379", "[2001:db8::1]" },
    { "VITE_SUPABASE_URL", "https://x.example.invalid", "x.example.invalid" },
    { "DB_HOST", "db.example.invalid:3306", "db.example.invalid" },
    { "PGHOST", "db", "db" },
    { "DB_CONNECTION_STRING", "Server=tcp:s.example.invalid,1433;User=me", "s.example.invalid" },
    { "DATABASE_URL", "postgresql+psycopg://me@localhost/shop", "" },
    { "DATABASE_URL", "postgres:///shop", "" },
    { "DATABASE_URL", "mysql://127.0.0.1:3306", "" },
    { "REDIS_URL", "redis://[::1]/2", "" },
    { "PGHOST", "/var/run/postgresql", "" },
    { "DATABASE_URL", "file:./dev.db", NULL },
    { "DATABASE_URL", "sqlite:///dev.db", NULL },
    { "DB_HOST", "", NULL },
    { "SMTP_HOST", "mail.example.invalid", NULL },
    { "API_URL", "https://api.example.invalid", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *host = tdad_env_databases_find_host (cases[i].variable, cases[i].value);

    g_test_message ("%s=%s", cases[i].variable, cases[i].value);
    g_assert_cmpstr (host, ==, cases[i].host);
  }
}

static void
test_generator_scripts (void)
{
  static const struct {
    const char *name, *text;
    gboolean generates;
  } cases[] = {
    { "postinstall", "prisma generate", TRUE },
    { "prepare", "husky && svelte-kit sync", TRUE },
    { "codegen", "graphql-codegen", TRUE },
    { "prepare", "husky install", FALSE },
    { "prepare", "is-ci || simple-git-hooks", FALSE },
    { "postinstall", "cd client && npm install", FALSE },
    { "postinstall", "prisma generate && prisma migrate deploy", FALSE },
    { "postinstall", "prisma db push", FALSE },
    { "generate", "nuxt generate", FALSE },
    { "generate", "drizzle-kit generate", FALSE },
    { "codegen", "graphql-codegen --watch", FALSE },
    { "start", "node server.js", FALSE },
    { "generate", NULL, FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("case %u", i);
    g_assert_cmpint (tdad_generators_is_script (cases[i].name, cases[i].text), ==,
                     cases[i].generates);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/worktree/database-hosts", test_database_hosts);
  g_test_add_func ("/worktree/generator-scripts", test_generator_scripts);
  return g_test_run ();
}
