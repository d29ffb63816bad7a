# @app.route("/users")   @router.get("/users"), in Flask and FastAPI
id: py-route
language: python
rule:
  kind: decorator
  any:
    - regex: '^@(\w+[._])?(app|api|router|bp|blueprint)\.(get|post|put|patch|delete|head|options)\('
    - regex: '^@[\w.]+\.((route|api_route|websocket|errorhandler|exception_handler|on_event|middleware)\(|(get|post|put|patch|delete|head|options)\(\s*(path\s*=\s*)?[fr]?["''](/|["''])|(before|after|teardown)_(app_)?request\b)'
metadata:
  fact: entry
---
# @click.command()   @cli.group(), in Click and Typer; a Celery task; a REST framework view; a Django signal
id: py-command
language: python
rule:
  {
    kind: decorator,
    regex: '^@([\w.]+\.(command|group|callback|task)\b|(command|shared_task|api_view)\b|action\(\s*(detail|methods)\b|receiver\()',
  }
metadata:
  fact: entry
---
# path("users/", views.users)   app.add_url_rule("/users", view_func=users)   path("", Home.as_view())
id: py-registered-view
language: python
rule:
  kind: call
  regex: '^(path|re_path|url|[\w.]+\.(add_url_rule|add_api_route|add_resource)|\w*router\.register)\('
  has: { field: function, regex: '^[\w.]+$' }
metadata:
  fact: entry
  needs: "urlpatterns|add_url_rule|add_api_route|add_resource"
  fields:
    HANDLER: >-
      arguments.* + arguments.@keyword_argument*.value + arguments.@call*.arguments.0
      + arguments.@call*.function.object + arguments.@call*.arguments.0.function.object
      + arguments.@keyword_argument*.value.function.object
---
# def get(self, request), in a class-based view; a Django management command
id: py-view-method
language: python
rule:
  kind: function_definition
  regex: '^(async )?def (get|post|put|patch|delete|list|create|retrieve|update|partial_update|destroy|get_queryset|get_context_data|form_valid|handle)\('
  inside:
    stopBy: { kind: class_definition }
    kind: class_definition
    has: { field: superclasses, regex: '(View|ViewSet|Resource|BaseCommand)\b' }
metadata:
  fact: entry
  needs: '(View|ViewSet|Resource|BaseCommand)\b'
---
# def get(self, request), in a view whose bases do not say that it is one
id: py-request-method
language: python
rule: { kind: function_definition, regex: '^(async )?def (get|post|put|patch|delete)\(\s*self,\s*request\b' }
metadata:
  fact: entry
  needs: 'self,\s*request\b'
---
# def main():
id: py-main
language: python
rule: { kind: function_definition, regex: '^(async )?def main\(' }
metadata:
  fact: entry
  needs: 'def main\('
---
# if __name__ == "__main__":
id: py-script
language: python
rule: { kind: if_statement, regex: '^if __name__\s*==\s*["'']__main__' }
metadata:
  fact: entry
  needs: __main__
---
# class StoreTest(TestCase):
id: py-test-case
language: python
rule: { kind: class_definition, has: { field: superclasses, regex: 'TestCase\b' } }
metadata:
  fact: test
  needs: TestCase
