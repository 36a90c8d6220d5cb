# shellcheck shell=sh
# For the scripts in tests: say what they need, then call install_missing.

missing=

die() {
	echo "tests/${0##*/}: $*" >&2
	exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# need COMMAND:PACKAGE...
need() {
	for pair; do
		has "${pair%:*}" || missing="$missing ${pair#*:}"
	done
}

# need_file PATH:PACKAGE...
need_file() {
	for pair; do
		[ -e "${pair%:*}" ] || missing="$missing ${pair#*:}"
	done
}

install_missing() {
	[ -n "$missing" ] || return 0
	has apt-get || die "install these (as Debian names them) and run again:$missing"
	as_root=
	if [ "$(id -u)" != 0 ]; then
		has sudo || die "run this as root, then try again: apt-get install$missing"
		as_root=sudo
	fi
	echo "== installing$missing"
	# One dead source fails the update, yet the packages may be had from the others.
	$as_root apt-get -qq update || true
	# Nothing is removed: pulseaudio could otherwise replace a desktop's own sound server.
	# shellcheck disable=SC2086 # a list of words
	$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
		install -y --no-install-recommends --no-remove $missing
}
