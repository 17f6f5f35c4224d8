# The settings of the trial server. server.py adds the paths, the port and the secrets.
galaxy:
  brand: Distal
  single_user: user@example.org  # no login; the server listens on 127.0.0.1 only
  log_level: INFO
  display_builtin_converters: false

  # The tools come from the project's own environment, and nothing is fetched.
  conda_auto_init: false
  conda_auto_install: false
  dependency_resolvers: [{type: galaxy_packages}]
  container_resolvers: [{type: explicit}]
  enable_mulled_containers: false
  involucro_auto_init: false
  tool_training_recommendations: false
  gtn_database_refresh_interval: 0
  iwc_manifest_refresh_interval: 0

  # Uploads and metadata run in a waiting worker. Otherwise each job starts Galaxy's code anew, for seconds.
  enable_celery_tasks: true
  metadata_strategy: directory_celery
  job_handler_monitor_sleep: 0.5
  workflow_monitor_sleep: 0.5

  job_config:
    runners:
      local: {load: "galaxy.jobs.runners.local:LocalJobRunner", workers: 3}
    execution:
      default: galaxy
      environments:
        galaxy: {runner: local, embed_metadata_in_job: false}
        distal:
          runner: local
          embed_metadata_in_job: false
          local_slots: 2
          env: [{name: PATH, value: filled in by server.py}]
