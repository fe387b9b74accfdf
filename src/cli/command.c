#include "cli/command.h"

static const Command *const OTHER_COMMANDS[] = {&RECOVER_COMMAND, &POINTS_COMMAND,   &MESH_COMMAND,
                                                &GEN_COMMAND,     &VALIDATE_COMMAND, &CHECK_COMMAND,
                                                &STRESS_COMMAND,  &PACKAGE_COMMAND};

bool command_at(size_t index, Command *command)
{
    for (const Problem *const *problem = PROBLEMS; *problem; problem++) {
        if (index-- == 0) {
            *command = solve_command(*problem);
            return true;
        }
    }
    if (index < G_N_ELEMENTS(OTHER_COMMANDS))
        *command = *OTHER_COMMANDS[index];
    return index < G_N_ELEMENTS(OTHER_COMMANDS);
}

bool command_named(const char *name, Command *command)
{
    for (size_t i = 0; command_at(i, command); i++)
        if (g_str_equal(command->name, name))
            return true;
    return false;
}
