install_subdir('gridrec', install_dir: get_option('includedir'))
