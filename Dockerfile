FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir build
COPY . /source
RUN python -m build --wheel --outdir /wheel /source \
 && python -m venv /opt/insuregraph \
 && /opt/insuregraph/bin/pip install --no-cache-dir --constraint /source/requirements.lock /wheel/*.whl

FROM python:3.11-slim-bookworm
RUN apt-get update \
 && apt-get install --yes --no-install-recommends tesseract-ocr tesseract-ocr-kor fonts-nanum \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home insuregraph \
 && install --directory --owner insuregraph /data /data/files
COPY --from=build /opt/insuregraph /opt/insuregraph
ENV PATH=/opt/insuregraph/bin:$PATH INSUREGRAPH_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["insuregraph"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
