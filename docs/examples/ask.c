// ask MODEL QUESTION: prints the form and its confidence.
#include <sempipe.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    sempipe_error error = {"give a model and a question"};
    sempipe_model *model = argc == 3 ? sempipe_model_load(argv[1], &error) : NULL;
    double confidence;
    char *form = model ? sempipe_parse(model, argv[2], NULL, &confidence, &error) : NULL;
    sempipe_model_free(model);
    if (!form) {
        fprintf(stderr, "ask: %s\n", error.message);
        return 1;
    }
    printf("%s\t%.6f\n", form, confidence);
    free(form);
}
