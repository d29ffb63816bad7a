extensions: [sql, ddl, psql, pgsql]
scanner: sql
graph: false
