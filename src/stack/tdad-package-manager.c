#include "stack/tdad-package-manager.h"

#include "base/tdad-file.h"

static const TdadPackageManager managers[] = {
  { "package-lock.json", "npm", "npm install --no-audit --no-fund", "npm install --save-dev",
    "npx --no-install" },
  { "pnpm-lock.yaml", "pnpm", "pnpm install --no-frozen-lockfile", "pnpm add --save-dev",
    "pnpm exec" },
  { "yarn.lock", "yarn", "yarn install", "yarn add --dev", "yarn run" },
  { "bun.lock", "bun", "bun install", "bun add --dev", "bun run" },
  { "bun.lockb", "bun", "bun install", "bun add --dev", "bun run" },
};

const TdadPackageManager *
tdad_package_manager_find (const char *root, const char *folder)
{
  for (guint i = 0; i < G_N_ELEMENTS (managers); i++) {
    g_autofree char *path = g_build_filename (folder, managers[i].lockfile, NULL);
    if (tdad_file_exists (root, path))
      return &managers[i];
  }
  return NULL;
}

const TdadPackageManager *
tdad_package_manager_get (const char *root, const char *folder)
{
  const TdadPackageManager *found = tdad_package_manager_find (root, folder);

  if (found == NULL)
    found = tdad_package_manager_find (root, "");
  return found != NULL ? found : &managers[0];
}

const char *
tdad_python_find_environment (const char *root)
{
  if (tdad_file_exists (root, ".venv/pyvenv.cfg"))
    return ".venv";
  return tdad_file_exists (root, "venv/pyvenv.cfg") ? "venv" : NULL;
}
