#pragma once
#include <glib.h>

/* One of Node.js's package managers. The commands are shell lines. */
typedef struct {
  const char *lockfile;
  const char *name;
  const char *install; /* also brings the lockfile up to the manifest, as a merge needs */
  const char *add;     /* followed by the development packages to add */
  const char *exec;    /* followed by an installed program; downloads nothing */
} TdadPackageManager;

/* The one whose lockfile is in @folder, below @root, or NULL. */
const TdadPackageManager *tdad_package_manager_find (const char *root, const char *folder);

/* The same, else the one for @root, else npm. */
const TdadPackageManager *tdad_package_manager_get (const char *root, const char *folder);

/* The project's virtual environment for Python, relative to @root, or NULL. */
const char *tdad_python_find_environment (const char *root);
