nextbar:
  target: duckdb
  outputs:
    duckdb: &duckdb
      type: duckdb
      path: "{{ env_var('NEXTBAR_DB', 'nextbar.duckdb') }}"
      threads: 2
      config_options: &options
        memory_limit: "{{ env_var('NEXTBAR_MEMORY_LIMIT', '80%') }}"
        # Scanning a table twice is faster than the copy that this optimizer would keep of it.
        disabled_optimizers: common_subplan

    # The `nextbar` command publishes the file of marts as it stands. The steps before them hold paths, and columns that
    # were not graded, so they go to another database.
    nextbar_command:
      <<: *duckdb
      config_options:
        <<: *options
        # BI tools bring their own DuckDB, often an older one, which cannot open the newest format.
        storage_compatibility_version: v1.0.0
        # The command syncs the file once, before it publishes it.
        fsync_mode: none
      attach:
        - path: "{{ env_var('NEXTBAR_WORK_DB') }}"
          alias: work
          options: {storage_version: latest}

    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', 'localhost') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
      schema: "{{ env_var('NEXTBAR_SCHEMA', 'nextbar') }}"
      threads: 2

    # pyspark in this process, with the settings in SPARK_CONF_DIR.
    spark:
      type: spark
      method: session
      host: unused
      schema: "{{ env_var('NEXTBAR_SCHEMA', 'nextbar') }}"
      threads: 2
