core_sources += files('tdad-agent.c', 'tdad-answer.c', 'tdad-preset.c', 'tdad-task.c')
