ARG BASE=python:3.13-slim
FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /opt/genepool \
 && /opt/genepool/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM ${BASE}
RUN useradd --uid 10001 --create-home genepool \
 && install --directory --owner genepool /data
COPY --from=build /opt/genepool /opt/genepool
ENV PATH=/opt/genepool/bin:$PATH \
    NUMBA_CACHE_DIR=/home/genepool/kernels \
    GENEPOOL_HOST=0.0.0.0 \
    GENEPOOL_PORT=8000 \
    GENEPOOL_DB=/data/genepool.db
USER 10001
WORKDIR /data
# Kernels suit the processor that builds the image. On another kind, the first start compiles again.
RUN genepool compile
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
  CMD ["python3", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['GENEPOOL_PORT']), timeout=4); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["genepool"]
CMD ["serve"]
