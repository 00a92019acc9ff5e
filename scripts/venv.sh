# Sourced by the other scripts, from the project's root: where .venv keeps its programs.
case $OSTYPE in
msys* | cygwin*) venv_bin=$PWD/.venv/Scripts ;;
*) venv_bin=$PWD/.venv/bin ;;
esac
