# Galaxy and Planemo need different versions of the same libraries, so each gets an environment in .galaxy/.
GALAXY_PORT ?= 8080
GALAXY_CLIENT := .galaxy/client/bin

.PHONY: galaxy test-galaxy benchmark-galaxy galaxy-install galaxy-test-data
galaxy: galaxy-install galaxy-test-data
	$(GALAXY_CLIENT)/python galaxy_wrappers/local/server.py --port $(GALAXY_PORT)

# ONLY is a pytest -k expression, such as ONLY='genes or lint'.
test-galaxy: galaxy-install galaxy-test-data
	command -v chromium || { apt-get update -qq && apt-get install -y -qq chromium; }
	PYTHONPATH=galaxy_wrappers/local:tests $(GALAXY_CLIENT)/pytest --noconftest --verbose -k '$(ONLY)' tests/galaxy/on_server.py

benchmark-galaxy: install galaxy-install
	PYTHONPATH=galaxy_wrappers/local $(GALAXY_CLIENT)/python benchmarks/galaxy_speed.py $(DATA)

galaxy-install: .galaxy/server/.installed .galaxy/client/.installed

galaxy-test-data: install
	$(BIN)/python galaxy_wrappers/local/make_test_data.py

.galaxy/uv/bin/uv:
	$(PYTHON) -m venv .galaxy/uv
	echo '*' > .galaxy/.gitignore
	.galaxy/uv/bin/pip install --quiet uv

.galaxy/%/.installed: galaxy_wrappers/local/%-requirements.txt | .galaxy/uv/bin/uv
	$(PYTHON) -m venv --clear --without-pip $(@D)
	.galaxy/uv/bin/uv pip install --quiet --python $(@D)/bin/python --requirement $<
	touch $@
