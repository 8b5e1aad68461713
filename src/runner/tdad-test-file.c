#include "runner/tdad-test-file.h"

void
tdad_test_files_end (GPtrArray *files, TdadRunEnd end, const GError *error, const char *detail)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    end = TDAD_RUN_CANCELLED;
  for (guint i = 0; i < files->len; i++)
    ((TdadTestFile *)files->pdata[i])->result = tdad_result_new_ended (end, error->message, detail);
}

void
tdad_test_files_spare_literals (GPtrArray *files, TdadMask *mask)
{
  for (guint i = 0; i < files->len; i++)
    tdad_mask_spare_tests (mask, ((TdadTestFile *)files->pdata[i])->path);
}
