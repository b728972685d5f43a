# Any image with Python 3.11 or newer, its venv module and useradd will do as the base.
ARG BASE=python:3.12-slim

FROM ${BASE} AS base
RUN useradd --uid 10001 --create-home mockcorp
ENV PYTHONUNBUFFERED=1

# The example agent. It has no copy of mockcorp, so it cannot read a grader.
FROM base AS agent
COPY examples/http_agent.py /agent/http_agent.py
USER 10001
CMD ["python3", "/agent/http_agent.py"]

FROM base AS build
COPY . /source
RUN python3 -m venv /opt/mockcorp \
    && /opt/mockcorp/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM base AS server
# Debian packages to add, such as those that workspace tasks need.
ARG PACKAGES=
RUN [ -z "$PACKAGES" ] || { apt-get update \
    && apt-get install --yes --no-install-recommends $PACKAGES && rm -rf /var/lib/apt/lists/*; }
COPY --from=build /opt/mockcorp /opt/mockcorp
ENV PATH=/opt/mockcorp/bin:$PATH MOCKCORP_CACHE=/var/cache/mockcorp
RUN install --directory --owner mockcorp /var/cache/mockcorp \
    /home/mockcorp/runs /home/mockcorp/state
USER 10001
WORKDIR /home/mockcorp
EXPOSE 8700 8701
# The first start builds the world.
HEALTHCHECK --interval=5s --timeout=5s --start-period=120s \
    CMD ["python3", "-c", "import urllib.request as http; http.urlopen('http://127.0.0.1:8700/health', timeout=4)"]
ENTRYPOINT ["mockcorp"]
CMD ["serve", "--host", "0.0.0.0"]
