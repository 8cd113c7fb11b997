# shellcheck shell=bash
# Sourced by the other scripts: installs missing Debian packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # for the caller
build_packages=(gcc libc6-dev make cmake pkg-config libglfw3-dev python3-glad libcglm-dev libstb-dev libpng-dev
    libassimp-dev libmeshoptimizer-dev libcjson-dev libutf8proc-dev libminizip-dev libwebp-dev fonts-dejavu-core
    libegl-dev libgl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri)

# need PACKAGE...: installs those that are missing, or where there is no apt, lists them.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "roomwalk: this is not Debian or Ubuntu, so install the equivalents of these yourself: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "roomwalk: installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable repository fails an update, and need not stop the install.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}" >/dev/null </dev/null
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    local folder=$root/$1 target=$2
    [[ -d $folder ]] || echo "roomwalk: building in $folder" >&2
    quietly cmake -S "$root" -B "$folder" -DCMAKE_RULE_MESSAGES=OFF "${@:3}" &&
        quietly cmake --build "$folder" --target "$target" --parallel "$(nproc)"
}

# fetch_sources FOLDER NAME...: unpacks Debian's source packages there, unless the folder exists. It has a list of
# repositories of its own, so that the system's stays as it is.
fetch_sources() {
    local folder=$1 work=$1.new name
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/list" -o Dir::Etc::SourceParts=/nonexistent
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
    [[ ! -d $folder ]] || return 0
    echo "roomwalk: fetching the sources of ${*:2}" >&2
    rm -rf "$work"
    mkdir -p "$work/lists/partial" "$work/cache"
    # shellcheck disable=SC2016 # these are apt's own variables
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        sort -u >"$work/list"
    # One repository with no sources fails an update, and need not stop the rest.
    "${apt[@]}" update >&2 </dev/null || true
    for name in "${@:2}"; do
        mkdir "$work/$name.packed"
        (cd "$work/$name.packed" && quietly "${apt[@]}" source --download-only "$name")
        quietly dpkg-source -x "$work/$name.packed/"*.dsc "$work/$name"
    done
    rm -rf "${work:?}"/{*.packed,*.tar.*,lists,cache}
    mv "$work" "$folder"
}

# Installs Jolt from conda-forge if a conda client is at hand, and sets jolt_option to what CMake needs to find it.
find_jolt() {
    local prefix=$root/build-jolt client
    client=$(command -v micromamba mamba conda | head -n 1) || true
    if [[ ! -d $prefix/lib/cmake/Jolt && -n $client ]]; then
        echo "roomwalk: installing jolt-physics into $prefix" >&2
        quietly "$client" create -y -p "$prefix" -c conda-forge jolt-physics || true
    fi
    [[ -d $prefix/lib/cmake/Jolt ]] || echo "roomwalk: going on without Jolt, which needs micromamba or conda" >&2
    # shellcheck disable=SC2034 # for the caller
    jolt_option=("-DJolt_DIR=$prefix/lib/cmake/Jolt")
}
