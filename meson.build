# An installer around `go build`. docs/install.md lists what it installs.
project(
  'mochi',
  version: files('cmd/mochi/internal/version/VERSION'),
  license: 'MIT',
  meson_version: '>= 0.61',
)

root = meson.project_source_root()
prefix = get_option('prefix')
datadir = get_option('datadir')
docdir = datadir / 'doc/mochi'

# The program

go = find_program('go', native: true)
go_check = run_command(go, '-C', root, 'list', '-m', check: false)
if go_check.returncode() != 0
  error(go.full_path(), 'cannot build Mochi; install the Go version that go.mod names.', go_check.stderr())
endif

# Go is called by its full path, since sudo has a PATH of its own.
compile = [find_program('cmd/mochi/dist/compile'), go.full_path(), '@OUTPUT@', '@DEPFILE@']

# Meson's names for processors, where Go's differ.
go_architectures = {
  'x86_64': 'amd64',
  'x86': '386',
  'aarch64': 'arm64',
  'loongarch64': 'loong64',
  'ppc64': host_machine.endian() == 'little' ? 'ppc64le' : 'ppc64',
}
cpu = host_machine.cpu_family()

mochi = custom_target(
  output: 'mochi',
  depfile: 'mochi.d',
  command: compile + (meson.is_cross_build() ? [go_architectures.get(cpu, cpu)] : []),
  install: true,
  install_dir: get_option('bindir'),
)

# Completions, which a binary that runs on this machine prints

runnable = mochi
if meson.is_cross_build()
  runnable = custom_target(output: 'mochi-native', depfile: 'mochi-native.d', command: compile)
endif

foreach shell, place : {
  'bash': ['bash-completion/completions', 'mochi.bash'],
  'zsh': ['zsh/site-functions', '_mochi'],
  'fish': ['fish/vendor_completions.d', 'mochi.fish'],
}
  custom_target(
    output: place[1],
    command: [runnable, 'completion', shell],
    capture: true,
    install: true,
    install_dir: datadir / place[0],
  )
endforeach

# Documents

pages = {
  'mochi.1': 'commands.md',
  'mochi-config.5': 'configuration.md',
  'mochi-pack.5': 'packs.md',
  'mochi-routines.5': 'routines.md',
  'mochi-import.7': 'importing.md',
  'mochi-work.7': 'work.md',
}
page_names = []
page_sources = []
page_folders = []
foreach page, source : pages
  page_names += page
  page_sources += 'docs' / source
  page_folders += get_option('mandir') / 'man' + page.split('.')[1]
endforeach
custom_target(
  'man pages',
  input: page_sources + ['cmd/mochi/man/main.go'],
  output: page_names,
  command: [go, '-C', root, 'run', '-trimpath', './cmd/mochi/man', 'docs', meson.current_build_dir()],
  env: {'CGO_ENABLED': '0', 'GOOS': '', 'GOARCH': ''},
  install: true,
  install_dir: page_folders,
)

install_data('LICENSE', install_dir: docdir)
install_subdir('docs', strip_directory: true, exclude_directories: 'images', install_dir: docdir)

# The desktop

# Neither a launcher nor systemd need have the prefix on its PATH. Both read quotes and %% alike.
command = (prefix / get_option('bindir') / 'mochi').replace('%', '%%')
if command.contains(' ') or command.contains('\'')
  command = '"' + command + '"'
endif

# systemd looks in lib under these two prefixes only, and otherwise in the XDG data folders.
unitdir = (prefix in ['/usr', '/usr/local'] ? 'lib' : datadir) / 'systemd/user'

foreach name, dir : {'mochi.desktop': datadir / 'applications', 'mochi.service': unitdir}
  configure_file(
    input: 'assets/desktop' / name + '.in',
    output: name,
    configuration: {'command': command},
    install_dir: dir,
  )
endforeach

install_data('assets/desktop/org.mochi.Companion1.metainfo.xml', install_dir: datadir / 'metainfo')

foreach side : ['32', '48', '64', '128', '256']
  install_data(
    'assets/desktop/icons' / side + '.png',
    rename: 'mochi.png',
    install_dir: datadir / 'icons/hicolor' / side + 'x' + side / 'apps',
  )
endforeach

# Unit tests. Those in tests/ need a compositor: see tests/run.

foreach folder : ['assets', 'behavior', 'cmd', 'portal', 'render', 'shm', 'wl']
  test(
    folder,
    go,
    args: ['test', '.' / folder / '...'],
    env: {'CGO_ENABLED': '0'},
    workdir: root,
    is_parallel: false,
    timeout: 0, # go test has its own
  )
endforeach
