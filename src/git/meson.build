core_sources += files('tdad-git.c')
