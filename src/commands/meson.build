# The table of commands. Each is a folder that defines a Command called NAME_COMMAND.
commands = [
  'recover',
  'points',
  'mesh',
  'picture',
]

foreach command : commands
  subdir(command)
endforeach
