FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tagtrail \
    && /opt/tagtrail/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --system --uid 10001 --home-dir /data tagtrail \
    && install -d -o tagtrail -m 700 /data
COPY --from=build /opt/tagtrail /opt/tagtrail
ENV PATH=/opt/tagtrail/bin:$PATH TAGTRAIL_DATA_DIR=/data PYTHONUNBUFFERED=1
USER tagtrail
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["tagtrail", "serve", "--host", "0.0.0.0"]
