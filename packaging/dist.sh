#!/bin/sh
# Builds a release in dist/: an archive and an .mcpb bundle for each of the given platforms, the npm package that
# carries them all, the hosts' other packages, and checksums. GITHUB_REPOSITORY says where it will be published.
# Usage: packaging/dist.sh VERSION GO_LINKER_FLAGS OS_ARCH...
set -eu
version=$1 ldflags=$2
shift 2
mkdir -p dist
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/out" "$work/servers"

packaging/extras.sh "$work/extras"
cp -R packaging/npm "$work/npm"
cp -R "$work/extras/." "$work/npm/"

for platform; do
	name=codetree_${version}_$platform
	packaging/build.sh "$platform" "$work/$name" "$ldflags"
	mkdir -p "$work/npm/packed/$platform"
	for program in "$work/$name"/*; do
		gzip -n <"$program" >"$work/npm/packed/$platform/${program##*/}.gz"
	done
	cp -R "$work/extras/." "$work/$name/"
	case $platform in
	windows_*)
		server=codetree.exe
		(cd "$work" && zip -qr "out/$name.zip" "$name")
		;;
	*)
		server=codetree
		tar -czf "$work/out/$name.tar.gz" -C "$work" "$name"
		;;
	esac
	mv "$work/$name/$server" "$work/servers/$platform"
	rm -r "${work:?}/$name"
done

# npm and the hosts take only a semantic version, which a build without a tag lacks.
case $version in
[0-9]*.[0-9]*.[0-9]*) ;;
*) version=0.0.0-$version ;;
esac
(cd "$work/npm" && npm pkg set "version=$version" && npm pack --loglevel=error --pack-destination ../out)

hosts=codetree-hosts-$version
go run ./packaging/hosts -out "$work/$hosts" -extras "$work/extras" -version "$version" \
	-repository "${GITHUB_REPOSITORY:-unknown/codetree}" "$work"/servers/*
mv "$work/$hosts"/*.mcpb "$work/$hosts/server.json" "$work/out/"
(cd "$work" && zip -qr "out/$hosts.zip" "$hosts")

cd "$work/out"
shasum -a 256 codetree* server.json >checksums.txt
mv ./* "$dist/"
