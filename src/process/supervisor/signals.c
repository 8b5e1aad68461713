#include "process/supervisor/signals.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>

bool
signal_processes (bool (*is_wanted) (pid_t pid), int number)
{
  DIR *processes = opendir ("/proc");
  bool has_any = false;

  if (processes == NULL)
    return false;
  for (struct dirent *entry; (entry = readdir (processes)) != NULL;) {
    pid_t pid = (pid_t)strtol (entry->d_name, NULL, 10);
    if (pid > 0 && is_wanted (pid))
      has_any |= kill (pid, number) == 0;
  }
  closedir (processes);
  return has_any;
}
